package compute

import (
	"fmt"
	"sync"

	"unmask/model/internal/conform"
	"unmask/model/internal/cpu"
	"unmask/model/internal/graph"
	"unmask/model/internal/opencl"
)

// accelerator is what choosing needs to know of an OpenCL device.
type accelerator interface {
	graph.Device
	Detail() string
	GPU() bool
	Rank() int64
}

type card struct {
	accelerator
	id        string
	selfCheck func() error // runs once
}

// machine lists the OpenCL devices, or says why there are none.
type machine func() ([]card, error)

var system machine = sync.OnceValues(func() ([]card, error) {
	devices, err := opencl.Devices()
	return cardsOf(devices...), err
})

func cardsOf[A accelerator](devices ...A) []card {
	cards := make([]card, len(devices))
	for i, d := range devices {
		cards[i] = card{d, fmt.Sprint("opencl:", i), sync.OnceValue(func() error {
			for _, trial := range conform.Quick() {
				if err := trial.Run(d); err != nil {
					return err
				}
			}
			return nil
		})}
	}
	return cards
}

// Info describes a device.
type Info struct {
	ID     string `json:"id"` // for Open
	Name   string `json:"name"`
	Detail string `json:"detail"`
	GPU    bool   `json:"gpu"`
}

// List describes the CPU and then each OpenCL device. If there is none of
// those, note says why.
func List() (infos []Info, note string) { return system.list() }

func (m machine) list() (infos []Info, note string) {
	infos = []Info{{ID: "cpu", Name: cpu.New(0).Name(), Detail: "built in"}}
	cards, err := m()
	if err != nil {
		return infos, err.Error()
	}
	for _, c := range cards {
		infos = append(infos, Info{c.id, c.Name(), c.Detail(), c.GPU()})
	}
	return infos, ""
}
