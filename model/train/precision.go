package train

import "unmask/model/internal/engine/graph"

// The precisions.
const (
	Float32  = "float32"
	BFloat16 = "bf16"
)

// atPrecision is the session that the task compiles its plans on.
func (r *run) atPrecision() graph.Session {
	if r.Settings.Precision != BFloat16 {
		return r.session
	}
	if device, ok := r.Device.Device.(graph.Rounder); !ok || !device.BFloat16() {
		r.note("%s has no bf16 products, so the run uses float32", r.Device.Name())
	}
	return rounding{r.session}
}

// rounding asks for bfloat16 in the plans that train.
type rounding struct{ graph.Session }

func (s rounding) Compile(plan *graph.Plan) (graph.Program, error) {
	plan.BFloat16 = plan.Grads != nil
	return s.Session.Compile(plan)
}
