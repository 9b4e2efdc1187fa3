package diffusion

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// bound moves the cells that EntropyBound lets this step reveal to the front of the
// ranked ones, and counts them. The first so many are revealed in any case.
func (c *chooser[T]) bound(masked []proposal, least int) (n int) {
	var sum, greatest float64
	for i, m := range masked {
		coupled := func(chosen proposal) bool { return c.Coupled(m.cell, chosen.cell) }
		if i >= least && c.Coupled != nil && slices.ContainsFunc(masked[:n], coupled) {
			continue
		}
		Softmax(c.own, c.logitsOf(m.cell), 1)
		h := stat.Entropy(c.own)
		sum += h
		greatest = max(greatest, h)
		if i >= least && sum-greatest > c.EntropyBound {
			break
		}
		masked[n], masked[i] = m, masked[n]
		n++
	}
	return n
}
