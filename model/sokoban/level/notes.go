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
	from := 0
	endText := func(text []xsb.Line) {
		if n := len(l.Games); n > 0 {
			_, l.Games[n-1].Comment = parseNotes(text)
		} else {
			notes = text
		}
	}
	isMoves := func(i int) bool { return i < len(lines) && !lines[i].Literal && xsb.IsMoves(lines[i].Words()) }
	for i := 0; i < len(lines); i++ {
		key, first := lines[i].Key()
		inline := key == "solution"
		title := ""
		if inline {
			title = strings.TrimRight(strings.TrimSuffix(lines[i].Words(), first), ": \t")
		} else if !isMoves(i) {
			continue
		}
		text := xsb.TrimEnd(lines[from:i], xsb.Line.Blank)
		moves := []string{cmp.Or(first, lines[i].Words())}
		for ; isMoves(i + 1); i++ {
			moves = append(moves, lines[i+1].Words())
		}
		if n := len(text); !inline && n > 0 && text[n-1].Free() && (n == 1 || text[n-2].Blank() || xsb.NamesGame(text[n-1].Text)) {
			title = text[n-1].Words()
			text = text[:n-1]
		}
		g := Game{Title: strings.TrimSpace(strings.TrimPrefix(title, xsb.GamePrefix(title))), Moves: strings.Join(moves, "")}
		if title == untitledGame || inline && strings.EqualFold(title, "solution") {
			g.Title = ""
		}
		if xsb.NamesGame(title) || xsb.SurelyMoves(g.Moves, l.Board) {
			endText(text)
			l.Games = append(l.Games, g)
			from = i + 1
		}
	}
	endText(lines[from:])
	return notes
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
