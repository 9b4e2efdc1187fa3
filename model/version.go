// Package model opens, runs and saves trained networks. The packages below it
// hold everything else that needs no screen.
package model

// Version is the program's version, recorded in the files it writes.
const Version = "0.1.0"
