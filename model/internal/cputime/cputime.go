// Package cputime reads the clock that does not count waiting for a core.
package cputime
