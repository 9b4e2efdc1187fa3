package level

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a kind of level file.
type Format string

// The formats. All but Boxoban keep everything in a Pack.
const (
	XSB     Format = "xsb"
	SOK     Format = "sok"
	SLC     Format = "slc"
	Boxoban Format = "boxoban"
	JSONL   Format = "jsonl"
)

// Formats lists the formats.
func Formats() []Format { return []Format{XSB, SOK, SLC, Boxoban, JSONL} }

// Extensions lists the endings of level files' names, without the dot.
func Extensions() []string { return []string{"xsb", "sok", "slc", "txt", "jsonl"} }

// ParseFormat returns the format with a name, in any case.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); slices.Contains(Formats(), f) {
		return f, nil
	}
	return "", fmt.Errorf("unknown format %q: use xsb, sok, slc, boxoban or jsonl", name)
}

// FormatOf returns the format that a file's name suggests, or else XSB.
func FormatOf(path string) Format {
	if f, err := ParseFormat(strings.TrimPrefix(filepath.Ext(path), ".")); err == nil {
		return f
	}
	return XSB
}

// Extension is the usual ending of a file's name, without the dot.
func (f Format) Extension() string {
	if f == Boxoban {
		return "txt"
	}
	return string(f)
}
