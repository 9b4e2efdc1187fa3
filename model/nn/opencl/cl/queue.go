package cl

import (
	"cmp"
	"runtime"
	"unsafe"
)

const eventStatus = 0x11d3

// Queue runs commands in order. Only Finish waits. After a command fails, the
// later ones are skipped and Flush and Finish report the failure. A Queue is
// for one goroutine at a time.
type Queue struct {
	// Waits counts the calls to Finish.
	Waits int

	id     uintptr
	err    error
	pinned runtime.Pinner // memory that transfers are still using
	events []uintptr      // of the commands since the last Finish

	// These are kept here to spare allocations.
	global, local [2]uintptr // the sizes of a launch
	event         uintptr
	status        int32
}

// NewQueue makes an empty queue.
func (c Context) NewQueue() (*Queue, error) {
	id, err := create("clCreateCommandQueue", c.id, c.device, 0)
	return &Queue{id: id}, err
}

// Launch runs a grid of one-dimensional work-groups.
func (q *Queue) Launch(k Kernel, grid [2]int, group int) {
	if q.err != nil {
		return
	}
	q.global = [2]uintptr{uintptr(grid[0] * group), uintptr(grid[1])}
	q.local = [2]uintptr{uintptr(group), 1}
	q.err = do("clEnqueueNDRangeKernel", q.id, uintptr(k), 2, 0, uintptr(unsafe.Pointer(&q.global)), uintptr(unsafe.Pointer(&q.local)),
		0, 0, uintptr(unsafe.Pointer(&q.event)))
	q.keepEvent()
}

func (q *Queue) keepEvent() {
	if q.err == nil {
		q.events = append(q.events, q.event)
	}
}

// Write copies data to a buffer, from an offset counted in floats. Leave data
// alone until Finish.
func (q *Queue) Write(b Buffer, offset int, data []float32) {
	q.transfer("clEnqueueWriteBuffer", b, offset, data)
}

// Read is the reverse of Write.
func (q *Queue) Read(b Buffer, offset int, data []float32) {
	q.transfer("clEnqueueReadBuffer", b, offset, data)
}

func (q *Queue) transfer(name string, b Buffer, offset int, data []float32) {
	if q.err != nil {
		return
	}
	const blocking = 0
	q.pinned.Pin(&data[0])
	q.err = do(name, q.id, uintptr(b), blocking, 4*uintptr(offset), 4*uintptr(len(data)), uintptr(unsafe.Pointer(&data[0])),
		0, 0, uintptr(unsafe.Pointer(&q.event)))
	q.keepEvent()
}

// Flush starts the device on what is queued.
func (q *Queue) Flush() error {
	if q.err == nil {
		q.err = do("clFlush", q.id)
	}
	return q.err
}

// Finish waits for everything queued.
func (q *Queue) Finish() error {
	q.Waits++
	q.err = cmp.Or(q.err, do("clFinish", q.id))
	for _, event := range q.events {
		if q.err == nil {
			q.err = q.outcome(event)
		}
		_ = do("clReleaseEvent", event)
	}
	q.events = q.events[:0]
	q.pinned.Unpin()
	return q.err
}

// outcome is the failure of a command that was queued. Some drivers report that only in
// its event, while clFinish succeeds.
func (q *Queue) outcome(event uintptr) error {
	err := do("clGetEventInfo", event, eventStatus, unsafe.Sizeof(q.status), uintptr(unsafe.Pointer(&q.status)), 0)
	if err == nil && q.status < 0 {
		return failure("a queued command", q.status)
	}
	return err
}

// Release waits, and frees the queue.
func (q *Queue) Release() {
	_ = q.Finish()
	_ = do("clReleaseCommandQueue", q.id)
}
