package opencl

import (
	"cmp"
	"fmt"

	"unmask/model/nn/opencl/cl"
)

// recipe is a list of launches, and the memory that goes with them. While it is
// being made it keeps the first error and ignores what follows.
type recipe struct {
	context  *context
	launches []launch
	buffers  []cl.Buffer
	bytes    int64
	places   map[any]place
	bfloat16 bool // tensor cores round their operands to it
	err      error
}

type launch struct {
	kernel   cl.Kernel
	grid     [2]int // in work-groups
	group    int
	fixed    int      // how many arguments are set for good
	settings settings // the rest, or nil
}

// group is the work-group size of a source's kernels on this device.
func (r *recipe) group(s *source) int { return cmp.Or(r.built(s).group, minGroup) }

func (r *recipe) built(s *source) (b built) {
	if r.err == nil {
		b, r.err = r.context.build(s)
	}
	return b
}

// add appends a launch of x × y work-groups.
func (r *recipe) add(s *source, name string, x, y int, args ...any) {
	b := r.built(s)
	if r.err != nil {
		return
	}
	l := launch{grid: [2]int{x, y}, group: b.group}
	if l.kernel, r.err = b.program.NewKernel(name); r.err != nil {
		return
	}
	for _, arg := range args {
		r.err = cmp.Or(r.err, l.setArg(arg))
	}
	r.launches = append(r.launches, l)
}

// addEach appends a launch with a work-item for each of n elements, in each of count matrices.
func (r *recipe) addEach(s *source, name string, n, count int, args ...any) {
	r.add(s, name, tilesOver(n, r.group(s)), count, args...)
}

// setArg sets the next argument. A place is two of the kernel's, and a bool is an int.
func (l *launch) setArg(arg any) error {
	switch v := arg.(type) {
	case place:
		return cmp.Or(setNext(l, v.buffer), setNext(l, int32(v.offset)))
	case bool:
		if v {
			return l.setArg(1)
		}
		return l.setArg(0)
	case int:
		return setNext(l, int32(v))
	case uint32:
		return setNext(l, v)
	case float32:
		return setNext(l, v)
	case settings:
		l.settings = v
		return nil
	default:
		panic(fmt.Sprintf("opencl: a kernel cannot take a %T", arg))
	}
}

func setNext[T cl.Argument](l *launch, value T) error {
	l.fixed++
	return cl.SetArg(l.kernel, l.fixed-1, value)
}

func (r *recipe) enqueue(q *cl.Queue) {
	for _, l := range r.launches {
		q.Launch(l.kernel, l.grid, l.group)
	}
}

func (r *recipe) release() {
	for _, l := range r.launches {
		l.kernel.Release()
	}
	for _, b := range r.buffers {
		b.Release()
	}
	r.context.device.used.Add(-r.bytes)
}

func tilesOver(length, tile int) int { return (length + tile - 1) / tile }
