// Package cl binds the part of OpenCL 1.2 that Unmask uses. The library is
// loaded at run time and without cgo, so the program starts where there is none.
package cl

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"unmask/model/nn/graph"
)

var library = sync.OnceValues(func() (uintptr, error) {
	// PoCL's handler would run on a goroutine's stack, which Go treats as fatal.
	if err := os.Setenv("POCL_SIGFPE_HANDLER", "0"); err != nil {
		return 0, err
	}
	return openLibrary()
})

var addresses sync.Map // of functions, by name

// call gives a function two lists of arguments. Like the functions below, it keeps
// alive and in place what its caller's arguments point to.
//
//go:uintptrescapes
func call(name string, args []uintptr, more ...uintptr) (uintptr, error) {
	address, known := addresses.Load(name)
	if !known {
		loaded, err := library()
		if err != nil {
			return 0, err
		}
		if address, err = findSymbol(loaded, name); err != nil {
			return 0, &graph.Fault{Err: fmt.Errorf("the OpenCL library lacks %s", name)}
		}
		addresses.Store(name, address)
	}
	return callAt(address.(uintptr), append(slices.Clip(args), more...)...), nil
}

// do calls a function that returns a status.
//
//go:uintptrescapes
func do(name string, args ...uintptr) error {
	status, err := call(name, args)
	return cmp.Or(err, failure(name, int32(status)))
}

// create calls a function that returns an object, and a status through one more argument.
//
//go:uintptrescapes
func create(name string, args ...uintptr) (uintptr, error) {
	var status int32
	object, err := call(name, args, uintptr(unsafe.Pointer(&status)))
	return object, cmp.Or(err, failure(name, status))
}

// query reads a property of any length. It gives at least one value, even with an error.
func query[T any](name string, args ...uintptr) ([]T, error) {
	var size uintptr
	if err := fill(name, args, 0, 0, uintptr(unsafe.Pointer(&size))); err != nil {
		return make([]T, 1), err
	}
	values := make([]T, size/unsafe.Sizeof(*new(T))+1)
	return values, fill(name, args, size, uintptr(unsafe.Pointer(&values[0])), 0)
}

// fill calls a function whose last three arguments are the room, the place and where to put the length.
//
//go:uintptrescapes
func fill(name string, args []uintptr, room, place, length uintptr) error {
	return do(name, append(slices.Clip(args), room, place, length)...)
}

func queryText(name string, args ...uintptr) (string, error) {
	text, err := query[byte](name, args...)
	return strings.Trim(string(text), "\x00 \t\r\n"), err
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }
