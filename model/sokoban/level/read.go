package level

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level/foreign"
	"unmask/model/sokoban/level/internal/xsb"
)

// A file is read in stages:
//
//  1. Package textfile turns its bytes into text.
//  2. The text shows its format. SLC and Unmask's JSON are read here. Package foreign divides
//     any other into records, each with a board and the words that belong to it.
//  3. A record becomes a level, and its notes an author, a comment and saved games.
//  4. The counts in all games are written out, once it is clear which way the file means them.

// The limits on what is read. A board's is sokoban.MaxSide.
const (
	MaxBytes  = 256 << 20
	maxLines  = 16_000_000
	maxLevels = 1_000_000
	// A file's cells and moves together, run lengths expanded, may exceed twice its size by this much.
	maxExpansion = 32 << 20
)

// ErrNoLevels is the error for text that has no board in it.
var ErrNoLevels = errors.New("no Sokoban levels found")

var errTooMany = fmt.Errorf("more levels than the limit of %d", maxLevels)

// Options say what a file's contents may leave open. The zero value tells all from the contents.
type Options struct {
	Legend   *foreign.Legend
	Sketch   bool   // ? is a cell to fill, even where it could be a goal
	Encoding string // such as windows-1251; if empty, UTF-8 or what XML declares
	NoReplay bool   // a wrong solution gets no notice, since the caller lists them
}

// Parse is Read for text in memory.
func Parse(text string) (*Pack, error) { return Read(strings.NewReader(text)) }

// Read is Options.Read with none.
func Read(in io.Reader) (*Pack, error) { return Options{}.Read(in) }

// Read reads levels in any format and legend. Every board is kept, however malformed. One that cannot be read goes
// into Problems, and it is an error only if none can. Symbols that it cannot settle give a *foreign.LegendError.
func (o Options) Read(in io.Reader) (*Pack, error) {
	r, _, err := o.read(in)
	if err != nil {
		return nil, err
	}
	if !o.NoReplay {
		r.noteWrongSolutions()
	}
	return &r.Pack, nil
}

// reader collects a pack within the limits.
type reader struct {
	Pack
	guess  foreign.Options
	room   int    // for more cells and moves
	unlike string // how the file differs from any that Unmask writes
}

func (o Options) read(in io.Reader) (r *reader, text string, err error) {
	if _, named := in.(textfile.Input); !named {
		in = textfile.Input{Reader: in, Encoding: o.Encoding}
	}
	text, undecoded := textfile.Read(in, MaxBytes)
	r = &reader{guess: foreign.Options{Legend: o.Legend, Sketch: o.Sketch}, room: maxExpansion + 2*len(text)}
	r.Undecoded = errors.Is(undecoded, textfile.ErrEncoding)
	switch array, isArray := errors.AsType[*textfile.ArrayError](undecoded); {
	case isArray:
		r.room = len(array.Data)
		return r, "", cmp.Or(r.readRecords(r.guess.Array(array.Data)), r.checkFound())
	case undecoded != nil && !r.Undecoded:
		return nil, "", undecoded
	case strings.Count(text, "\n") > maxLines:
		return nil, "", fmt.Errorf("more lines than the limit of %d", maxLines)
	case strings.TrimSpace(text) == "":
		return nil, "", fmt.Errorf("%w: the file is empty", ErrNoLevels)
	}
	if err = r.readText(text); err == nil {
		err = cmp.Or(r.expandGames(), r.checkFound())
	}
	if err != nil {
		return nil, "", cmp.Or(undecoded, err)
	}
	r.clean(r.decoded)
	if r.Undecoded {
		before, _, _ := strings.Cut(text, "\ufffd")
		r.Problems = slices.Insert(r.Problems, 0, Problem{Line: 1 + strings.Count(before, "\n"), Reason: "titles or notes were left out, since " + undecoded.Error()})
	}
	return r, text, nil
}

// checkFound says why there are no levels, if so.
func (r *reader) checkFound() error {
	switch {
	case len(r.Levels) > 0:
		return nil
	case len(r.Problems) > 0:
		return r.Problems[0]
	}
	return ErrNoLevels
}

func (r *reader) readText(text string) error {
	switch start := strings.TrimSpace(text); {
	case isXML(start):
		return r.readSLC(text)
	case isJSON(start):
		return r.readJSON(text)
	}
	if err := r.readRecords(r.guess.Text(text)); err != nil || len(r.Levels)+len(r.Problems) > 0 {
		return err
	}
	const mostLines = 20 // of a title above XML or JSON
	for n := 1; n <= mostLines; n++ {
		_, text, _ = strings.Cut(text, "\n")
		if isMarkup(text) {
			r.Pack = Pack{Undecoded: r.Undecoded}
			return r.readText(strings.Repeat("\n", n) + text) // so that lines keep their numbers
		}
	}
	return nil
}

func isMarkup(text string) bool { return isXML(text) || isJSON(text) }

// readRecords takes the levels of a file whose conventions are settled, unless err says why they are not.
func (r *reader) readRecords(f *foreign.File, err error) error {
	if err != nil {
		return err
	}
	r.unlike = f.Unlike
	r.Notices = f.Notices
	r.readHeader(f.Header)
	var doubts []Problem
	for record := range f.Records {
		l, err := r.level(record)
		if record.Doubt != "" && l.Origin == nil {
			doubts = append(doubts, Problem{Line: l.Line, Reason: record.Doubt})
		}
		if err := r.keep(l, err); err != nil {
			return err
		}
	}
	if doubts != nil {
		r.notice("the board on line %d%s is %s", doubts[0].Line, andMore(len(doubts)), doubts[0].Reason)
	}
	if len(r.Levels) > 0 && r.guess.Legend == nil && !slices.ContainsFunc(r.Levels, Level.plausible) {
		r.notice("no board is well formed (the first has %v); %w", r.Levels[0].Board.Validate(), foreign.NameTheTiles)
	}
	return nil
}

// plausible reports whether a level is well formed, or else a model's sample, a sketch or an outline.
func (l Level) plausible() bool {
	n := l.Board.Count()
	return l.Board.Validate() == nil || l.Origin != nil || n.Masked > 0 || n.Players+n.Boxes+n.Goals == 0
}

func (r *reader) level(record foreign.Record) (Level, error) {
	l := Level{Board: record.Board, Title: oneLine(cleanText(record.Title)), Author: record.Author, Comment: record.Comment, Line: record.Line}
	if record.Solution != "" {
		l.Games = []Game{{Moves: record.Solution}}
	}
	if record.JSON != nil {
		_, err := r.readFields(&l, record.JSON)
		return l, cmp.Or(err, record.Err)
	}
	if r.unlike == "" && l.Board.Validate() != nil && !slices.Equal(xsb.Align(record.Rows), xsb.Rows(l.Board)) {
		// Its tiles may be another program's, which only an exact copy keeps.
		r.unlike = fmt.Sprintf("the malformed board on line %d would not be written as it stands", l.Line)
	}
	if len(record.Notes) > 0 {
		l.readNotes(record.Notes)
	}
	return l, record.Err
}

// keep takes a level, unless lost says why there is none. Its moves stay as they were written until expandGames.
func (r *reader) keep(l Level, lost error) error {
	l.clean(r.decoded)
	if l.Origin != nil {
		l.Origin.Model = r.decoded(l.Origin.Model)
		l.Origin.ModelHash = r.decoded(l.Origin.ModelHash)
	}
	if lost != nil {
		return cmp.Or(r.report(Problem{Line: l.Line, Title: l.Title, Reason: lost.Error(), Lost: true}), r.spend(len(l.Board.Tiles)))
	}
	r.Levels = append(r.Levels, l)
	return r.spend(len(l.Board.Tiles))
}

// report adds a problem with the level that would come next.
func (r *reader) report(p Problem) error {
	p.Index = len(r.Levels)
	r.Problems = append(r.Problems, p)
	return r.spend(0)
}

// spend counts cells or moves, and holds the pack to its limits.
func (r *reader) spend(n int) error {
	r.room -= n
	switch {
	case r.room < 0:
		return fmt.Errorf("the levels expand to more than the limit of %d MB beyond twice the file's size", maxExpansion>>20)
	case len(r.Levels)+len(r.Problems) > maxLevels:
		return errTooMany
	}
	return nil
}

var garbledLine = regexp.MustCompile(".*\ufffd.*\n?")

// decoded is a clean text, without the lines that did not fit the encoding.
func (r *reader) decoded(text string) string {
	if r.Undecoded {
		text = garbledLine.ReplaceAllString(text, "")
	}
	return cleanText(text)
}

func (r *reader) notice(format string, args ...any) {
	r.Notices = append(r.Notices, textfile.Noticef(format, args...))
}

// andMore follows the first of n things in a message.
func andMore(n int) string {
	if n == 1 {
		return ""
	}
	return fmt.Sprintf(" (and %d more)", n-1)
}
