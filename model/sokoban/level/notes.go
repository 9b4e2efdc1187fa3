package level

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"unmask/model/sokoban/level/foreign"
	"unmask/model/sokoban/level/internal/xsb"
)

// What the text that belongs to a board says: keys, saved games and comments.

func (r *reader) readHeader(header foreign.Record) {
	name := "title"
	if xsb.HasKey(header.Notes, "collection") {
		name = "collection"
	}
	values, comment := parseNotes(header.Notes, name, "author")
	r.Title = cmp.Or(values[name], header.Title)
	r.Author = cmp.Or(values["author"], header.Author)
	r.Comment = cmp.Or(comment, header.Comment)
}

func (l *Level) readNotes(lines []xsb.Line) {
	values, comment := parseNotes(l.cutGames(lines), "title", "author", "origin", "legend")
	if title, ok := values["title"]; ok && title != l.Title {
		if !xsb.Numbered(l.Title) {
			comment = l.Title + "\n" + comment
		}
		l.Title = title
	}
	l.Author = values["author"]
	l.Comment = comment
	l.Origin = parseOrigin(values["origin"])
}

const untitledGame = "Solution:"

// cutGames takes a level's saved games, with the notes under each, and returns the lines before them.
func (l *Level) cutGames(lines []xsb.Line) (notes []xsb.Line) {
	endText := func(text []xsb.Line) {
		if n := len(l.Games); n > 0 {
			_, l.Games[n-1].Comment = parseNotes(text)
		} else {
			notes = text
		}
	}
	from := 0 // where the text since the last game starts
	for i := 0; i < len(lines); i++ {
		moves, n := movesAt(lines[i:])
		if n == 0 {
			continue
		}
		title, text := gameTitle(xsb.TrimEnd(lines[from:i], xsb.Line.Blank), lines[i])
		if xsb.NamesGame(title) || xsb.SurelyMoves(moves, l.Board) {
			endText(text)
			if title == untitledGame {
				title = ""
			}
			l.Games = append(l.Games, Game{Title: strings.TrimSpace(strings.TrimPrefix(title, xsb.GamePrefix(title))), Moves: moves})
			from = i + n
		}
		i += n - 1
	}
	endText(lines[from:])
	return notes
}

// movesAt joins the moves that some lines start with, perhaps after "Solution:", and counts their lines.
func movesAt(lines []xsb.Line) (moves string, n int) {
	var all []string
	if key, first := lines[0].Key(); key == "solution" {
		all = append(all, first)
	}
	for _, l := range lines[len(all):] {
		if l.Literal || !xsb.IsMoves(l.Words()) {
			break
		}
		all = append(all, l.Words())
	}
	return strings.Join(all, ""), len(all)
}

// gameTitle takes a title from a game's first line, or else from the end of the text above that.
func gameTitle(text []xsb.Line, first xsb.Line) (title string, rest []xsb.Line) {
	if key, moves := first.Key(); key == "solution" {
		title = strings.TrimRight(strings.TrimSuffix(first.Words(), moves), ": \t")
		if strings.EqualFold(title, key) {
			title = untitledGame
		}
		return title, text
	}
	last := len(text) - 1
	if last >= 0 && text[last].Free() && (last == 0 || text[last-1].Blank() || xsb.NamesGame(text[last].Text)) {
		return text[last].Words(), text[:last]
	}
	return "", text
}

// parseNotes returns the first value of each wanted key, and all other lines as a comment.
func parseNotes(lines []xsb.Line, wanted ...string) (values map[string]string, comment string) {
	values = map[string]string{}
	var rest []string
	for _, l := range lines {
		key, value := l.Key()
		_, seen := values[key]
		switch {
		case l.Literal:
			rest = append(rest, unescape(l.Text))
		case !seen && slices.Contains(wanted, key) && (key != "origin" || parseOrigin(value) != nil):
			values[key] = value
		case key == "comment":
			rest = append(rest, value)
		case l.Remark(), l.Blank():
			rest = append(rest, l.Words())
		default:
			rest = append(rest, l.Text)
		}
	}
	return values, strings.Trim(strings.Join(rest, "\n"), "\n")
}

func parseOrigin(text string) *Origin {
	var o Origin
	if !strings.HasPrefix(text, "{") || json.Unmarshal([]byte(showWalls.Replace(text)), &o) != nil {
		return nil
	}
	return &o
}

// Simple readers take any line with a # for a row, so an origin's are written as JSON escapes.
var (
	hideWalls = strings.NewReplacer("#", `\u0023`)
	showWalls = strings.NewReplacer(`\\`, `\\`, `\u0023`, "#")
)
