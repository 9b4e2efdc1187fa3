package graph

import gonum "gonum.org/v1/gonum/floats"

// matrix is the reference forms' working type.
type matrix struct {
	Shape
	data []float64
}

func zeros(s Shape) matrix { return matrix{s, make([]float64, s.Len())} }

func (m matrix) at(r, c int) float64 { return m.data[r*m.Cols+c] }
func (m matrix) row(r int) []float64 { return m.data[r*m.Cols:][:m.Cols] }

func (m matrix) transposedIf(yes bool) matrix {
	if !yes {
		return m
	}
	t := zeros(Shape{m.Cols, m.Rows})
	for i := range t.data {
		t.data[i] = m.at(i%t.Cols, i/t.Cols)
	}
	return t
}

func product(a, b matrix) matrix {
	out := zeros(Shape{a.Rows, b.Cols})
	for r := range a.Rows {
		for k, x := range a.row(r) {
			gonum.AddScaled(out.row(r), x, b.row(k))
		}
	}
	return out
}

func convert[To, From float32 | float64](values []From) []To {
	out := make([]To, len(values))
	for i, v := range values {
		out[i] = To(v)
	}
	return out
}
