package opencl

import (
	"testing"

	"unmask/model/internal/conform"
)

// imitating has tensor cores made of plain OpenCL.
func imitating(t *testing.T, d *Device) *Device {
	t.Helper()
	imitation := *tensorProducts
	imitation.defines = map[string]int{"IMITATE": 1}
	d = newDevice(d.info)
	d.tensor = &imitation
	must(d.build(d.tensor))(t)
	return d
}

func productsAt(boards, height, width, in, out int) []conform.Trial {
	return only(conform.AtSize(boards, height, width, in, out), "linear with residual", "similarity", "conv", "conv with board bias")
}

func TestImitatedTensorCoresAgainstTheReference(t *testing.T) {
	d := imitating(t, testDevice(t))
	for _, s := range [][5]int{{1, 1, 1, 4, 4}, {3, 8, 8, 64, 64}, {5, 7, 9, 20, 68}, {1, 3, 19, 72, 12}} {
		for _, trial := range productsAt(s[0], s[1], s[2], s[3], s[4]) {
			if err := trial.Run(d); err != nil {
				t.Error(err)
			}
		}
	}
}
