package device

import (
	"strings"
	"testing"

	"unmask/model/nn/graph"
)

// rounder is a device, and its one session, that notes what it is asked to compile.
type rounder struct {
	graph.Reference
	graph.Session
	able, asked bool
}

func (r *rounder) HasBFloat16() bool                          { return r.able }
func (r *rounder) Load([]graph.Tensor) (graph.Session, error) { return r, nil }

func (r *rounder) Compile(plan *graph.Plan) (graph.Program, error) {
	r.asked = plan.BFloat16
	return nil, nil
}

func TestOnlyADeviceWithBFloat16IsAskedForIt(t *testing.T) {
	for _, c := range []struct{ able, wanted bool }{{true, true}, {true, false}, {false, true}} {
		r, told := &rounder{able: c.able}, ""
		device := Device{Device: r}.Notifying(func(message string) { told = message })
		if c.wanted {
			device = device.InBFloat16()
		}
		session, err := device.Load(nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := session.Compile(&graph.Plan{}); err != nil {
			t.Fatal(err)
		}
		if want := c.able && c.wanted; r.asked != want || strings.HasSuffix(device.Name(), "bf16") != want {
			t.Errorf("%+v: asked is %t, on %s", c, r.asked, device.Name())
		}
		if strings.Contains(told, "uses float32") == c.able {
			t.Errorf("%+v: told %q", c, told)
		}
	}
}
