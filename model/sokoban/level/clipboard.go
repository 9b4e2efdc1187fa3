package level

import (
	"strings"

	"unmask/model/textfile"
)

// Text returns one level for the clipboard: the board first, as other programs
// expect, and then whatever else is known of it.
func (l Level) Text() (string, error) {
	var out strings.Builder
	if err := NewWriter(&out, SOK, Pack{}).Write(l); err != nil {
		return "", err
	}
	heading, text, _ := strings.Cut(out.String(), "\n\n")
	lines := strings.SplitAfterN(strings.TrimRight(text, "\n")+"\n", "\n", l.Board.Height+1)
	board, notes := strings.Join(lines[:l.Board.Height], ""), lines[l.Board.Height]
	if title := oneLine(l.Title); title == heading {
		notes = "Title: " + title + "\n" + notes
	}
	return board + strings.TrimPrefix(notes, "Title:\n"), nil
}

// FindMoves returns the first game in text, passing over a heading such as "Solution 12/3".
func FindMoves(text string) (string, error) {
	var found strings.Builder
	for raw := range strings.Lines(textfile.Decode([]byte(text))) {
		l := line{text: raw}
		if key, moves := l.key(); key == "solution" {
			found.WriteString(moves)
		} else if isMoves(l.words()) {
			found.WriteString(l.words())
		} else if found.Len() > 0 {
			break
		}
	}
	moves, err := parseMoves(found.String())
	return strings.ReplaceAll(moves, "*", ""), err
}
