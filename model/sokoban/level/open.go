package level

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level/internal/xsb"
)

// ReadFile is Open with no options.
func ReadFile(path string) (*Pack, error) { return Options{}.Open(context.Background(), path) }

// Open reads files and folders into one pack, which has a header only if it is one file's. Errors name the path.
func (o Options) Open(ctx context.Context, paths ...string) (*Pack, error) {
	all := joined{first: map[textfile.Notice]noticed{}}
	for _, path := range paths {
		p, err := textfile.ReadFile(path, path, func(r io.Reader) (*Pack, error) {
			if textfile.IsFolder(path) {
				return o.readFolder(ctx, path)
			}
			return o.Read(r)
		})
		if err != nil || len(paths) == 1 {
			return p, err
		}
		all.join(p, filepath.Base(path))
	}
	return &all.Pack, nil
}

// readFolder tries every file, whatever its ending. A file of one level lends it its header, or else its name.
func (o Options) readFolder(ctx context.Context, folder string) (*Pack, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	all := joined{first: map[textfile.Notice]noticed{}}
	cells := 0
	notices, err := textfile.Folder{Path: folder, Encoding: o.Encoding, Limit: MaxBytes}.Read(ctx, func(name string, r io.Reader) error {
		p, err := o.Read(r)
		if err != nil {
			return err
		}
		if !o.trusts(p) {
			return fmt.Errorf("no board in it is well formed (the first has %w)", p.Levels[0].Board.Validate())
		}
		if l := &p.Levels[0]; len(p.Levels) == 1 {
			l.Title = cmp.Or(l.Title, p.Title, oneLine(cleanText(fileTitle(name))))
			l.Comment = cleanText(p.Comment + "\n" + l.Comment)
		}
		for _, l := range p.Levels {
			cells += len(l.Board.Tiles)
		}
		all.join(p, name)
		if len(all.Levels) > maxLevels {
			stop(errTooMany)
		} else if cells > 2*MaxBytes {
			stop(errors.New("the levels expand to more than twice the limit on a folder's size"))
		}
		return nil
	})
	all.Notices = append(notices, all.Notices...)
	return &all.Pack, cmp.Or(context.Cause(ctx), err)
}

// trusts reports whether a file that nobody named holds levels, not a drawing that passes for one.
func (o Options) trusts(p *Pack) bool {
	return o.Legend != nil || slices.ContainsFunc(p.Levels, func(l Level) bool {
		n := l.Board.Count()
		return n.Players+n.Boxes > 0 || l.Origin != nil
	})
}

// fileTitle is a file's name without its ending, unless that numbers it, as in screen.2.
func fileTitle(name string) string {
	name = path.Base(name)
	if xsb.Only(path.Ext(name), "."+xsb.Digits) {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// joined is the pack of several files.
type joined struct {
	Pack
	first map[textfile.Notice]noticed // the files of a folder mostly share their notices
}

// noticed is where a notice is in Notices, and the first file that had it.
type noticed struct {
	at   int
	name string
}

// join adds the levels of another file.
func (p *joined) join(other *Pack, name string) {
	for _, problem := range other.Problems {
		problem.Index += len(p.Levels)
		problem.Reason += ", in " + name
		p.Problems = append(p.Problems, problem)
	}
	for _, notice := range other.Notices {
		if first, seen := p.first[notice]; seen {
			p.Notices[first.at].Text = first.name + " and others: " + notice.Text
			continue
		}
		p.first[notice] = noticed{len(p.Notices), name}
		notice.Text = name + ": " + notice.Text
		p.Notices = append(p.Notices, notice)
	}
	p.Levels = append(p.Levels, other.Credited()...)
	p.Undecoded = p.Undecoded || other.Undecoded
}
