//go:build (amd64 || arm64) && !noopencl

package cl

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// openLibrary looks only in the system's folder, never in the working one.
func openLibrary() (uintptr, error) {
	library, err := windows.LoadLibraryEx("OpenCL.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	if err != nil {
		return 0, noDriver("OpenCL.dll cannot be loaded")
	}
	return uintptr(library), nil
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(library), name)
}

func callAt(address uintptr, args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(address, args...)
	return result
}
