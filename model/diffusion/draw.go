package diffusion

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// Softmax sets p to the distribution of logits at a temperature. A logit of −∞
// is never drawn. At temperature 0 the first of the greatest takes everything.
// It returns false, leaving p all zero, if no logit is a number above −∞.
func Softmax(p []float64, logits []float32, temperature float64) bool {
	clear(p)
	best := -1
	top := float32(math.Inf(-1))
	for i, z := range logits {
		if z > top {
			best, top = i, z
		}
	}
	if best < 0 {
		return false
	}
	p[best] = 1
	sum := 1.0
	for i, z := range logits {
		if e := math.Exp(float64(z-top) / temperature); i != best && e > 0 {
			p[i] = e
			sum += e
		}
	}
	for i := range p {
		p[i] /= sum
	}
	return true
}

// Draw picks an index with the probabilities p.
func Draw(p []float64, rng *rand.Rand) int {
	left := rng.Float64()
	last := 0
	for i, x := range p {
		if x > 0 {
			left -= x
			if left < 0 {
				return i
			}
			last = i
		}
	}
	return last
}

// Stream returns the random numbers of one of a seed's many independent draws.
func Stream(seed, index uint64) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], index)
	return rand.New(rand.NewChaCha8(key))
}
