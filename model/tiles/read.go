package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/files/textfile"
)

// maxBytes bounds a file, and all the files of a folder.
const maxBytes = 16 << 20

// Examples are the levels of a folder or a file.
type Examples struct {
	Alphabet
	Source string // the name of the folder or the file
	Levels []Grid
	Titles []string // for each level, its file
	// Notices name the files that were skipped, and what was read otherwise than it stands.
	Notices []textfile.Notice
}

// A file is the levels of one file.
type file struct {
	name    string
	blocks  []block
	symbols map[string]int // how often it has each
}

// ReadText reads a file for Alphabet.Parse or Alphabet.Sketch.
func ReadText(r io.Reader) (string, error) { return textfile.Read(r, maxBytes) }

// Read finds the levels of a folder or a file, and their alphabet. A file that is
// plainly something else is skipped with a notice. A faulty level is an error.
func Read(ctx context.Context, path string) (*Examples, error) {
	e := &Examples{Source: filepath.Base(path)}
	var files []file
	add := func(name string, r io.Reader) error {
		f, err := readFile(name, r)
		if err == nil {
			files = append(files, f)
		}
		return err
	}
	var err error
	encoding := textfile.EncodingOf(ctx)
	if textfile.IsFolder(path) {
		e.Notices, err = textfile.Folder{Path: path, Encoding: encoding, Limit: maxBytes}.Read(ctx, add)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	} else {
		_, err = textfile.ReadFile(path, path, func(r io.Reader) (any, error) {
			return nil, add(e.Source, textfile.Input{Reader: r, Encoding: encoding})
		})
		if err != nil {
			return nil, err
		}
	}
	files = e.withoutForeign(files)
	if len(files) == 0 {
		return nil, fmt.Errorf("%s: its files share too few symbols to be levels of one game", path)
	}
	e.noteTrimmed(files)
	if err := e.findAlphabet(files); err != nil {
		return nil, err
	}
	several := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return len(f.blocks) == 1 })
	if len(several) > 0 && 2*len(several) < len(files) {
		f := several[0]
		return nil, fmt.Errorf("%s: line %d begins another level, where most files hold one: remove the gap, or part the file", f.name, f.blocks[1].line)
	}
	for _, f := range files {
		for _, b := range f.blocks {
			g, err := b.grid(e.Token)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", f.name, err)
			}
			e.Levels = append(e.Levels, g)
			e.Titles = append(e.Titles, f.name)
		}
	}
	return e, nil
}

func readFile(name string, r io.Reader) (file, error) {
	f := file{name: name, symbols: map[string]int{}}
	ending := textfile.Ending(name)
	if slices.Contains([]string{"json", "jsonl", "xml", "tmx", "tsx", "tmj", "tsj", "yaml", "yml", "toml"}, ending) {
		return f, fmt.Errorf("line 1: it is a .%s file, and levels are text grids or CSV", ending)
	}
	text, err := ReadText(r)
	if err != nil {
		return f, err
	}
	f.blocks = parse(text, ending == "csv" || numbers.MatchString(text))
	if len(f.blocks) == 0 {
		return f, errors.New("it is empty")
	}
	for _, b := range f.blocks {
		if err := b.checkSymbols(); err != nil {
			return f, err
		}
		for _, row := range b.rows {
			for _, symbol := range row {
				f.symbols[symbol]++
			}
		}
	}
	return f, nil
}

// withoutForeign leaves out the files that are unlike the rest: in the other
// format, or mostly of symbols that the rest do not use.
func (e *Examples) withoutForeign(files []file) []file {
	users := map[string]int{}
	csvFiles := 0
	for _, f := range files {
		for symbol := range f.symbols {
			users[symbol]++
		}
		if f.blocks[0].csv {
			csvFiles++
		}
	}
	e.CSV = 2*csvFiles > len(files)
	all := len(files)
	return slices.DeleteFunc(files, func(f file) bool {
		// Prose is ragged, and may share its letters with other prose.
		few := 1
		if slices.ContainsFunc(f.blocks, block.ragged) {
			few = max(1, all/4)
		}
		isStrange := func(symbol string) bool { return users[symbol] <= few }
		strange := slices.DeleteFunc(slices.Collect(maps.Keys(f.symbols)), func(symbol string) bool { return !isStrange(symbol) })
		switch {
		case f.blocks[0].csv != e.CSV:
			e.Notices = append(e.Notices, textfile.Skip(f.name, fmt.Errorf("line %d: it is not in the format of the other files", f.blocks[0].line)))
		case !e.CSV && all > 2 && 2*len(strange) > len(f.symbols):
			line, symbol := f.find(isStrange)
			e.Notices = append(e.Notices, textfile.Skip(f.name, fmt.Errorf("line %d: %q and most of its other symbols are not those of the other files", line, symbol)))
		default:
			return false
		}
		return true
	})
}

// find gives the first symbol that passes a test, and its line.
func (f file) find(test func(symbol string) bool) (line int, symbol string) {
	for _, b := range f.blocks {
		for y, row := range b.rows {
			if x := slices.IndexFunc(row, test); x >= 0 {
				return b.line + y, row[x]
			}
		}
	}
	return 0, ""
}

// noteTrimmed tells of short rows that will be filled out with spaces. An editor
// trims many rows of many files, so what is rarer than that stays a fault.
func (e *Examples) noteTrimmed(files []file) {
	var first string
	var oddRows, withSpaces int
	for _, f := range files {
		withSpaces += min(1, f.symbols[" "])
		for _, b := range f.blocks {
			if odd, _ := b.oddRows(); b.trimmed && len(odd) > 0 {
				first = cmp.Or(first, fmt.Sprintf("%s, line %d", f.name, b.line+odd[0]))
				oddRows += len(odd)
			}
		}
	}
	if oddRows > 1 && 2*withSpaces > len(files) {
		e.Notices = append(e.Notices, textfile.Noticef("rows of uneven length, as at %s, are filled out with spaces, and empty lines among them are rows of spaces", first))
		return
	}
	for _, f := range files {
		for i := range f.blocks {
			f.blocks[i].trimmed = false
		}
	}
}

func (e *Examples) findAlphabet(files []file) error {
	counts := map[string]int{}
	for _, f := range files {
		seen := maps.Clone(counts)
		for symbol, n := range f.symbols {
			counts[symbol] += n
		}
		if len(counts) > MaxSymbols {
			line, symbol := f.find(func(symbol string) bool {
				seen[symbol]++
				return len(seen) > MaxSymbols
			})
			return fmt.Errorf("%s: line %d: with %q the levels have more than the limit of %d symbols", f.name, line, symbol, MaxSymbols)
		}
	}
	e.Symbols = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return nil
}
