//go:build !(linux || darwin || windows) || !(amd64 || arm64) || noopencl

package cl

import "errors"

var errLeftOut = errors.New("this build has no OpenCL support")

func openLibrary() (uintptr, error)               { return 0, errLeftOut }
func findSymbol(uintptr, string) (uintptr, error) { return 0, errLeftOut }
func callAt(uintptr, ...uintptr) uintptr          { panic(errLeftOut) }
