package maze

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strings"

	"unmask/model/files/textfile"
)

// ReadFolder joins what read, which is Read or ReadQuestions, finds in each file of
// a folder. A file's only maze is named after it. The notices say what was skipped.
func ReadFolder(ctx context.Context, folder, encoding string, read func(io.Reader) ([]Entry, error)) (entries []Entry, notices []textfile.Notice, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cells := 0
	notices, err = textfile.Folder{Path: folder, Encoding: encoding, Limit: maxFileBytes}.Read(ctx, func(name string, r io.Reader) error {
		some, err := read(r)
		for _, e := range some {
			if len(some) == 1 {
				e.Source = cmp.Or(e.Source, strings.TrimSuffix(name, path.Ext(name)))
			}
			e.File = name
			if e.Err != nil {
				e.Err = fmt.Errorf("%s, %w", name, e.Err)
			}
			entries = append(entries, e)
			cells += e.Cells()
		}
		if len(entries) > maxEntries || cells > maxCells {
			stop(fmt.Errorf("a folder may hold up to %d mazes, with %d cells in all", maxEntries, maxCells))
		}
		return err
	})
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, err)
	}
	shareLayout(entries)
	return entries, notices, nil
}

// Place is how messages refer to where an entry was read.
func (e Entry) Place() string {
	return strings.TrimPrefix(fmt.Sprintf("%s, line %d", e.File, e.Line), ", ")
}

// Notices lists those of the entries, each once, with the first place that it is about.
func Notices(entries []Entry) (notices []textfile.Notice) {
	said := map[string]bool{"": true}
	for _, e := range entries {
		if n := e.Notice; !said[n.Text] {
			said[n.Text] = true
			if len(entries) > 1 {
				n.Text = e.Place() + ": " + n.Text
			}
			notices = append(notices, n)
		}
	}
	return notices
}
