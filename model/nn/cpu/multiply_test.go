package cpu

import (
	"fmt"
	"testing"
)

// BenchmarkMultiply's first size fits the first-level cache, and so shows what the core can do.
func BenchmarkMultiply(b *testing.B) {
	for _, s := range [][3]int{{12, 256, 16}, {64, 48, 48}, {1024, 48, 48}, {1000, 256, 1024}, {1000, 1024, 256}} {
		rows, depth, cols := s[0], s[1], s[2]
		b.Run(fmt.Sprint(rows, "x", depth, "x", cols), func(b *testing.B) {
			w := &worker{kernels: supported()[0]}
			dst, left := new(buffer).matrix(rows, cols), new(buffer).matrix(rows, depth)
			right := w.pack(aligned(packedLen(depth, cols)), new(buffer).matrix(depth, cols))
			for i := range left.data {
				left.data[i] = 1 // untouched pages would all be the same memory
			}
			for b.Loop() {
				w.product(dst, left, right)
			}
			b.ReportMetric(2*float64(rows*depth*cols)*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
}
