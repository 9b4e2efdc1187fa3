// Package model has only the program's version. The packages below it hold
// everything that needs no screen.
package model

// Version is the program's version, recorded in the files it writes.
const Version = "0.2.0"
