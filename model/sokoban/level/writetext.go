package level

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/foreign"
	"unmask/model/sokoban/level/internal/xsb"
)

const movesPerLine = 70

func (w *Writer) line(text string) { w.buf.WriteString(text + "\n") }

func (w *Writer) key(name, value string) {
	if value != "" {
		w.line(name + ": " + value)
	}
}

func (w *Writer) textHeader() {
	w.key("Collection", w.pack.Title)
	w.key("Author", w.pack.Author)
	w.comment(w.pack.Comment)
	if w.buf.Len() > 0 {
		w.line("")
	}
}

func (w *Writer) textLevel(l Level) error {
	rows := xsb.Rows(l.Board)
	if !foreign.ReadsAsBoard(rows) {
		return errors.New("it has too few walls and pieces to be told from text")
	}
	// Every board gets a title line, so that no line of notes is taken for one.
	heading := l.Title
	if w.format == XSB {
		heading = "; " + heading
	}
	plain := l.Title != "" && (xsb.Line{Text: heading}).Words() == l.Title && harmless(l.Title) && !isMarkup(heading)
	switch {
	case plain:
		w.line(heading)
	case w.format == XSB:
		fmt.Fprintf(&w.buf, "; %d\n", w.count+1)
	default:
		fmt.Fprintf(&w.buf, "Level %d\n", w.count+1)
	}
	w.line("")
	w.line(strings.Join(rows, "\n"))
	if !plain || w.format == SOK { // JSoko takes a title only from this line
		w.line(strings.TrimSpace("Title: " + l.Title))
	}
	w.key("Author", l.Author)
	if l.Board.Count().Masked > 0 || l.Origin == nil && foreign.NeedsLegend(l.Board) {
		w.key("Legend", foreign.Usual.Name)
	}
	if l.Origin != nil {
		origin, err := json.Marshal(l.Origin)
		if err != nil {
			return err
		}
		w.key("Origin", hideWalls.Replace(string(origin)))
	}
	w.comment(l.Comment)
	for _, g := range l.Games {
		w.game(g, l.Board)
	}
	w.line("")
	return nil
}

func (w *Writer) game(g Game, b sokoban.Board) {
	w.line("")
	announced := strings.Contains(g.Title, "Solution") || strings.Contains(g.Title, "Snapshot")
	if w.format == XSB {
		announced = xsb.NamesGame(g.Title) || xsb.SurelyMoves(g.Moves, b)
	}
	switch {
	case g.Title == "":
		w.line(untitledGame)
	case harmless(g.Title) && g.Title != untitledGame && xsb.GamePrefix(g.Title) == "" && announced:
		w.line(g.Title)
	case w.format == XSB:
		w.line(xsb.SavedGame + " " + g.Title)
	default:
		prefix := xsb.NamedSnapshot
		if g.solves(b) {
			prefix = xsb.NamedSolution
		}
		w.line(prefix + " " + g.Title)
	}
	for moves := g.Moves; moves != ""; {
		n := min(len(moves), movesPerLine)
		if !xsb.IsMoves(moves[:n]) || !xsb.IsMoves(moves[n:]) {
			n = len(moves) // each line needs a letter
		}
		w.line(moves[:n])
		moves = moves[n:]
	}
	if g.Comment != "" {
		w.line("")
		w.comment(g.Comment)
	}
}

// comment writes text as it is, or in a block if a line of it could be taken for something else.
func (w *Writer) comment(text string) {
	if text == "" {
		return
	}
	lines := strings.Split(text, "\n")
	harmful := slices.ContainsFunc(lines, func(l string) bool { return l != "" && !harmless(l) })
	if !harmful && !strings.Contains(text, "\n\n\n") && !isMarkup(text) && foreign.ReadsAsText(xsb.Lines(text)) {
		w.line(text)
		return
	}
	w.line("Comment:")
	for _, l := range lines {
		if marksBlock(l) {
			l = `\` + l
		}
		w.line(l)
	}
	w.line("Comment-End:")
}

// harmless reports whether a line reads back as plain text.
func harmless(text string) bool {
	l := xsb.Line{Text: text}
	return foreign.ReadsAsText([]xsb.Line{l}) && l.Free() && l.Words() == strings.TrimSpace(text) && !xsb.IsMoves(l.Words()) && !strings.HasPrefix(l.Words(), "::")
}

// marksBlock reports whether a line, less its escapes, would open or close a Comment: block.
func marksBlock(text string) bool {
	key, _ := xsb.Line{Text: strings.TrimLeft(text, `\`)}.Key()
	return key == "comment" || key == "comment-end"
}

func unescape(text string) string {
	if marksBlock(text) {
		return strings.TrimPrefix(text, `\`)
	}
	return text
}

const boxobanSide = 10

func (w *Writer) boxobanLevel(l Level) error {
	b := l.Board
	switch rows := b.Rows(); {
	case slices.Contains(b.Tiles, sokoban.BoxOnGoal):
		return errors.New("it has a box on a goal (*), which Boxoban's readers do not know")
	case slices.Contains(b.Tiles, sokoban.PlayerOnGoal):
		return errors.New("it has the player on a goal (+), which Boxoban's readers do not know")
	case slices.Contains(b.Tiles, sokoban.Masked):
		return errors.New("it has cells that are not filled in")
	case b.Width != boxobanSide || b.Height != boxobanSide:
		return fmt.Errorf("it is %d×%d, and Boxoban levels are 10×10", b.Width, b.Height)
	case !xsb.FillsBoard(rows) || slices.Contains(rows, strings.Repeat(" ", boxobanSide)):
		return errors.New("it has an empty row or column")
	}
	fmt.Fprintf(&w.buf, "; %d\n%s\n\n", w.count, b)
	return nil
}
