package generate

import "unmask/model/compute"

// GridSize is the Size of a model that is not open. It uses no GPU.
func GridSize(name string) (width, height int, err error) {
	cpu, err := compute.Open("cpu", 1)
	if err != nil {
		return 0, 0, err
	}
	g, err := Open(name, cpu)
	if err != nil {
		return 0, 0, err
	}
	defer g.Close()
	width, height = g.Size()
	return width, height, nil
}
