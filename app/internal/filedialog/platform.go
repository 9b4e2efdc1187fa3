//go:build !headless && (cgo || windows)

package filedialog

import (
	"net/url"
	"slices"
	"strings"

	"github.com/sqweek/dialog"
)

// allFiles names the filter that hides nothing.
const allFiles = "All files"

// filters lists the kinds of file to offer on a platform.
func (d Dialog) filters(goos string) []dialog.FileFilter {
	// A Mac's panel has no list of kinds, and in opening the library ignores "*",
	// so any filter there would put the other files out of reach.
	if len(d.Extensions) == 0 || goos == "darwin" && d.Action == Open {
		return nil
	}
	kind := dialog.FileFilter{Desc: d.Kind + " (." + strings.Join(d.Extensions, ", .") + ")", Extensions: slices.Clone(d.Extensions)}
	if goos == "linux" { // GTK's patterns mind case, and old level files are often in capitals
		for _, e := range d.Extensions {
			kind.Extensions = append(kind.Extensions, strings.ToUpper(e))
		}
	}
	if d.Action == Save {
		return []dialog.FileFilter{kind}
	}
	return []dialog.FileFilter{kind, {Desc: allFiles, Extensions: []string{"*"}}}
}

// startFolder is Folder as the library wants it. On a Mac it parses a URL, which
// a plain path with a space is not.
func (d Dialog) startFolder(goos string) string {
	if goos == "darwin" && d.Folder != "" {
		return (&url.URL{Scheme: "file", Path: d.Folder}).String()
	}
	return d.Folder
}
