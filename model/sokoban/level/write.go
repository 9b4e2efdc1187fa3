package level

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"unmask/model/files/textfile"
	"unmask/model/internal/valid"
	"unmask/model/sokoban/level/internal/xsb"
)

// Writer writes levels one at a time, each with a single call to the underlying
// writer. SLC, which starts with the size of its largest level, comes out at Close.
type Writer struct {
	w      io.Writer
	format Format
	pack   Pack // its Levels are yet to be written
	count  int  // of those that have been
	buf    bytes.Buffer
}

// A syntax writes the parts of a file into the Writer's buffer.
type syntax struct {
	header func(*Writer)
	level  func(*Writer, Level) error
	footer string
}

var syntaxes = map[Format]syntax{
	XSB:     {(*Writer).textHeader, (*Writer).textLevel, ""},
	SOK:     {(*Writer).textHeader, (*Writer).textLevel, ""},
	SLC:     {(*Writer).slcHeader, (*Writer).slcLevel, "  </LevelCollection>\n</SokobanLevels>\n"},
	Boxoban: {func(*Writer) {}, (*Writer).boxobanLevel, ""},
	JSONL:   {func(*Writer) {}, (*Writer).jsonLevel, ""},
	JSON:    {(*Writer).documentHeader, (*Writer).jsonLevel, "\n  ]\n}\n"},
}

// NewWriter starts a file with the title, author and comment of header. Close ends it.
func NewWriter(w io.Writer, format Format, header Pack) *Writer {
	header.Levels = nil
	header.Clean()
	return &Writer{w: w, format: format, pack: header}
}

// Write adds a level. If the format cannot hold it, the error names it and nothing is written.
func (w *Writer) Write(l Level) error {
	w.pack.Levels = append(w.pack.Levels, l)
	if w.format == SLC {
		return nil
	}
	return w.flush("")
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error { return w.flush(syntaxes[w.format].footer) }

// flush writes the levels that wait, and then end.
func (w *Writer) flush(end string) error {
	syntax, known := syntaxes[w.format]
	if !known {
		return valid.OneOf("format", w.format, Formats()...)
	}
	w.buf.Reset()
	if w.count == 0 {
		syntax.header(w)
	}
	levels := w.pack.Levels
	w.pack.Levels = nil
	for _, l := range levels {
		l.Clean()
		l.Games = slices.DeleteFunc(l.Games, func(g Game) bool { return !xsb.IsMoves(g.Moves) })
		if err := syntax.level(w, l); err != nil {
			return fmt.Errorf("cannot write %s as %s: %w", l.Name(w.count), w.format, err)
		}
		w.count++
		if _, err := w.buf.WriteTo(w.w); err != nil {
			return err
		}
	}
	w.buf.WriteString(end)
	_, err := w.buf.WriteTo(w.w)
	return err
}

// Write writes a whole pack.
func Write(w io.Writer, format Format, p *Pack) error {
	if format == Boxoban && w != io.Discard { // a refusal should come before any output
		if err := Write(io.Discard, format, p); err != nil {
			return err
		}
	}
	out := NewWriter(w, format, *p)
	out.pack.Levels = p.Levels
	return out.Close()
}

// Clean removes from the pack's own texts what no format keeps: control characters,
// white space at the ends of lines, and line breaks in a title or a name.
func (p *Pack) Clean() { p.clean(cleanText) }

// Clean does the same for a level and its games.
func (l *Level) Clean() { l.clean(cleanText) }

func (p *Pack) clean(clean func(string) string) {
	p.Title = oneLine(clean(p.Title))
	p.Author = oneLine(clean(p.Author))
	p.Comment = clean(p.Comment)
}

func (l *Level) clean(clean func(string) string) {
	l.Title = oneLine(clean(l.Title))
	l.Author = oneLine(clean(l.Author))
	l.Comment = clean(l.Comment)
	l.Games = slices.Clone(l.Games)
	for i, g := range l.Games {
		l.Games[i] = Game{oneLine(clean(g.Title)), g.Moves, clean(g.Comment)}
	}
}

// nonCharacters are what XML cannot hold, and a byte order mark.
var nonCharacters = strings.NewReplacer("\ufffe", "", "\uffff", "", "\ufeff", "")

func cleanText(text string) string {
	if text == "" {
		return ""
	}
	lines := strings.Split(nonCharacters.Replace(textfile.Printable(text)), "\n")
	for i, l := range lines {
		lines[i] = strings.TrimRightFunc(l, unicode.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

func oneLine(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\n", " ")) }
