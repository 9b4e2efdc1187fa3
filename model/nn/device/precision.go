package device

import "unmask/model/nn/graph"

// InBFloat16 is the device with the operands of its products rounded to bfloat16.
// One that has no such products stays as it is, and Notifying tells of that.
func (d Device) InBFloat16() Device {
	d.rounding = d.HasBFloat16()
	if !d.rounding {
		d.tell(d.Name() + " has no bf16 products, so it uses float32")
	}
	return d
}

func (d Device) atPrecision(session graph.Session, err error) (graph.Session, error) {
	if err == nil && d.rounding {
		return graph.Rounding{Session: session, Always: true}, nil
	}
	return session, err
}

// Name describes the device to a person.
func (d Device) Name() string {
	if d.rounding {
		return d.Device.Name() + " in bf16"
	}
	return d.Device.Name()
}
