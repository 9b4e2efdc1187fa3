package study

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/nn/modelfile"
)

// Names gives values short names that tell them apart.
func (a Axis) Names(values []string) []string {
	if a.Kind == Model {
		return withoutRun(pathEnds(values))
	}
	if !a.Numeric() {
		return a.public(values)
	}
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = a.Name + " " + v
		if v == "0" && a.Zero != "" {
			names[i] = a.Zero
		}
	}
	return names
}

// public is values as an exported file gives them: paths are cut short.
func (a Axis) public(values []string) []string {
	if a.isPath() {
		return pathEnds(values)
	}
	return slices.Clone(values)
}

// pathEnds gives each path its label, or where those clash, as many of its last
// parts as no other shares.
func pathEnds(paths []string) []string {
	end := func(path string, parts int) string {
		if parts == 1 {
			return modelfile.Label(path)
		}
		all := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
		return strings.TrimSuffix(strings.Join(all[max(0, len(all)-parts):], "/"), modelfile.Extension)
	}
	names := slices.Clone(paths)
	for i, path := range paths {
		for parts := 1; parts <= 4; parts++ {
			name := end(path, parts)
			if !slices.ContainsFunc(paths, func(other string) bool { return other != path && end(other, parts) == name }) {
				names[i] = name
				break
			}
		}
	}
	return names
}

// withoutRun shortens the labels of several models of one run to what differs.
func withoutRun(labels []string) []string {
	short := make([]string, len(labels))
	shared := ""
	for i, label := range labels {
		run, rest, _ := strings.Cut(label, ", ")
		shared = cmp.Or(shared, run)
		if run != shared || len(labels) == 1 {
			return labels
		}
		short[i] = cmp.Or(rest, "final")
	}
	return short
}
