package opencl

import (
	"cmp"
	"slices"
)

// The tile that a warp makes in kernels/tensor.cl, and the terms of a step.
const warp, warpRows, warpCols, warpStep = 32, 32, 64, 16

// HasBFloat16 implements graph.Device.
func (d *Device) HasBFloat16() bool {
	if d.tensor == nil {
		return false
	}
	c, err := d.enter()
	if err != nil {
		return false
	}
	defer c.leave()
	return c.tensorCores()
}

func (c *context) buildsTensorKernels() bool {
	if c.device.tensor == nil {
		return false
	}
	_, err := c.build(c.device.tensor)
	return err == nil
}

// tensorSource is the kernels for this recipe's precision.
func (r *recipe) tensorSource() *source {
	if r.bfloat16 {
		return r.context.device.bfloat
	}
	return r.context.device.tensor
}

// aligned reports whether a kernel can read and write four floats at a time.
func aligned(floats ...int) bool {
	return !slices.ContainsFunc(floats, func(n int) bool { return n%4 != 0 })
}

func (r *recipe) tensorProduct(p product) {
	s := r.tensorSource()
	tiles := tilesOver(p.cols, warpCols)
	floats := p.taps() * tilesOver(p.depth, warpStep) * warpStep * warpCols
	packed := r.scratch("packed weights", tiles*floats)
	r.add(s, "pack", floats/4/r.group(s), tiles, packed, p.b, p.depth, p.cols, p.transposed, p.taps(), p.tapStep)
	r.add(s, "product", tilesOver(p.rows, r.group(s))*tiles, 1,
		p.out, p.a, packed, p.addend, p.rows, p.depth, p.cols, p.taps(), p.height, p.width, p.repeat)
}

func (r *recipe) tensorOuter(p product) {
	s := r.tensorSource()
	tiles := tilesOver(p.taps()*p.depth, warpRows) * tilesOver(p.cols, warpCols)
	// The fastest of five pairs tried on an H100: 12 warps fill a unit's registers.
	const warpsPerUnit, shortestSpan = 12, 128
	wanted := max(1, warpsPerUnit*r.context.device.info.Units/tiles)
	span := tilesOver(max(min(shortestSpan, p.rows), tilesOver(p.rows, wanted)), warpStep) * warpStep
	r.inParts(p, span, func(out place, parts int) {
		r.addEach(s, "outer", tiles*parts*warp, 1,
			out, p.a, p.b, p.rows, p.depth, p.cols, p.taps(), cmp.Or(p.height, 1), cmp.Or(p.width, 1), span)
	})
}
