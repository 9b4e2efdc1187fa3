package graph

import (
	"fmt"
	"slices"
)

// alignment, in float32s, starts every value on a cache line.
const alignment = 16

// workspace hands out ranges while a plan is made.
type workspace struct {
	free map[int][]int // offsets by length; the last freed is the warmest in cache
	size int
}

func (w *workspace) take(n int) Ref {
	if free := w.free[n]; len(free) > 0 {
		w.free[n] = free[:len(free)-1]
		return Ref{Offset: free[len(free)-1], Len: n}
	}
	ref := Ref{Offset: w.size, Len: n}
	w.size += (n + alignment - 1) / alignment * alignment
	return ref
}

// place finds room for the result of op, and frees the operands that it is the last to read.
func (w *workspace) place(op Op, dead []Ref) (result Ref) {
	if i := slices.IndexFunc(dead, func(r Ref) bool { return r.Len == op.Out.Len() }); i >= 0 && op.elementwise() {
		result = dead[i]
	} else {
		result = w.take(op.Out.Len())
	}
	for _, r := range dead {
		if r != result {
			w.free[r.Len] = append(w.free[r.Len], r.Offset)
		}
	}
	return result
}

// BytesText writes an amount of memory for a message.
func BytesText(bytes int64) string {
	if bytes >= 1<<30 {
		return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
	}
	return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20))
}
