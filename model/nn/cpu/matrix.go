package cpu

import (
	"unsafe"

	"unmask/model/nn/graph"
)

// matrix is a view: element (r, c) is data[r×stride + c×step]. A stride of 0
// repeats one row.
type matrix struct {
	data                     []float32
	rows, cols, stride, step int
}

func dense(data []float32, rows, cols int) matrix { return strided(data, rows, cols, cols) }

func shaped(data []float32, s graph.Shape) matrix { return dense(data, s.Rows, s.Cols) }

// strided checks the view's extent, since the assembly does not.
func strided(data []float32, rows, cols, stride int) matrix {
	_ = data[(rows-1)*stride+cols-1]
	return matrix{data, rows, cols, stride, 1}
}

func (m *matrix) at(r, c int) float32 { return m.data[r*m.stride+c*m.step] }
func (m matrix) row(r int) []float32  { return m.data[r*m.stride:][:m.cols] }

// part is the block of the given size whose first element is (r, c).
func (m matrix) part(r, c, rows, cols int) matrix {
	m.data = m.data[r*m.stride+c*m.step:]
	m.rows = rows
	m.cols = cols
	return m
}

// band is n rows from row r on, and columns is n columns from column c on.
func (m matrix) band(r, n int) matrix    { return m.part(r, 0, n, m.cols) }
func (m matrix) columns(c, n int) matrix { return m.part(0, c, m.rows, n) }

// repeated is row r, n times over.
func (m matrix) repeated(r, n int) matrix { return strided(m.row(r), n, m.cols, 0) }

// flat is a dense matrix as one row.
func (m matrix) flat() matrix { return dense(m.data, 1, m.rows*m.cols) }

func (m matrix) transposed() matrix { return matrix{m.data, m.cols, m.rows, m.step, m.stride} }

func (m matrix) transposedIf(yes bool) matrix {
	if yes {
		return m.transposed()
	}
	return m
}

func copyRows(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	if dstStride == cols && srcStride == cols {
		rows, cols = 1, rows*cols
	}
	for r := range rows {
		copy(dst[r*dstStride:][:cols], src[r*srcStride:])
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// lineFloats is the size of a cache line.
const lineFloats = 16

// oddLines rounds up to an odd number of cache lines. Rows so far apart spread over all the cache's sets.
func oddLines(floats int) int { return roundUp(floats, lineFloats) | lineFloats }

// aligned allocates floats that start on a cache line.
func aligned(n int) []float32 {
	data := make([]float32, n+lineFloats)
	skip := -int(uintptr(unsafe.Pointer(&data[0]))/4) & (lineFloats - 1)
	return data[skip : skip+n : skip+n]
}

// buffer is scratch memory that grows to the largest size asked of it.
type buffer []float32

func (b *buffer) take(n int) []float32 {
	if len(*b) < n {
		*b = aligned(n)
	}
	return (*b)[:n]
}

func (b *buffer) matrix(rows, cols int) matrix { return dense(b.take(rows*cols), rows, cols) }

// spaced is a matrix whose rows are an odd number of cache lines apart.
func (b *buffer) spaced(rows, cols int) matrix {
	return b.matrix(rows, oddLines(cols)).columns(0, cols)
}
