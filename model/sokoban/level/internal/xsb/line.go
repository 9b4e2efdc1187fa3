// Package xsb is the syntax that Sokoban's text files share: lines of notes, rows of tiles, and moves.
package xsb

import (
	"slices"
	"strings"
)

// Line is a line of a text file.
type Line struct {
	Text    string
	Number  int
	Literal bool // inside a Comment: block, where nothing has a meaning
	Hidden  bool // a :: comment, or the mark at either end of a block
}

// Lines splits text, and marks its Comment: blocks.
func Lines(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	opened := -1
	above := ""
	for raw := range strings.SplitSeq(text, "\n") {
		l := Line{Text: strings.TrimRight(raw, " \t"), Number: len(lines) + 1, Hidden: strings.HasPrefix(Unquote(raw), "::")}
		if l.Text == "" && len(raw) == len(above) && Only(above, TileSymbols) && !Only(strings.TrimSpace(above), "#") {
			l.Text = "-" // spaces as wide as an open row above are a row of floor
		}
		above = raw
		switch key, _ := l.Key(); {
		case key == "comment":
			opened = len(lines)
		case key == "comment-end" && opened >= 0:
			markBlock(lines[opened:])
			l = Line{Number: l.Number, Hidden: true}
			opened = -1
		}
		lines = append(lines, l)
	}
	return lines
}

func markBlock(block []Line) {
	_, block[0].Text = block[0].Key()
	for i := range block {
		block[i].Literal = true
		block[i].Hidden = i == 0 && block[i].Text == ""
	}
}

// Unquote removes the marks of quoted mail, and white space at both ends.
func Unquote(text string) string { return strings.TrimSpace(strings.TrimLeft(text, "> \t")) }

// Only reports whether text is made of the given symbols.
func Only(text, symbols string) bool { return strings.TrimLeft(text, symbols) == "" }

// Blank reports whether the line is empty.
func (l Line) Blank() bool { return !l.Literal && Unquote(l.Text) == "" }

// Remark reports whether the line starts with a semicolon.
func (l Line) Remark() bool { return !l.Literal && strings.HasPrefix(Unquote(l.Text), ";") }

// Words is the line without the marks that can start it.
func (l Line) Words() string { return strings.TrimSpace(strings.TrimLeft(Unquote(l.Text), ";")) }

// Key splits a "Key: value" line whose key has a meaning to Unmask. The key comes in lower case.
// That of a line with both a game's title and its moves, such as "Solution (Moves: 1): R", is "solution".
func (l Line) Key() (key, value string) {
	if l.Literal || !strings.Contains(l.Text, ":") {
		return "", ""
	}
	key, value, _ = strings.Cut(l.Words(), ":")
	key = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(key)), "_", "-")
	value = strings.TrimSpace(value)
	switch {
	case key == "title", key == "author", key == "collection", key == "comment", key == "comment-end",
		key == "origin" && strings.HasPrefix(value, "{"),
		key == "legend" && value == "xsb":
		return key, value
	}
	at := strings.LastIndexByte(l.Words(), ':')
	value = strings.TrimSpace(l.Words()[at+1:])
	if IsMoves(value) && strings.Contains(key, "solution") && GamePrefix(l.Words()) == "" {
		return "solution", value
	}
	return "", ""
}

// Free reports whether the line is text that could be a title.
func (l Line) Free() bool {
	key, _ := l.Key()
	return !l.Literal && key == "" && l.Words() != ""
}

// WalledRow reports whether the line is a row of tiles that has a wall.
func (l Line) WalledRow() bool { return strings.Contains(l.Text, "#") && IsRow(Unquote(l.Text)) }

// HasKey reports whether one of the lines has the key.
func HasKey(lines []Line, key string) bool {
	return slices.ContainsFunc(lines, func(l Line) bool {
		found, _ := l.Key()
		return found == key
	})
}

// TrimEnd drops the lines at the end that are blank, as the caller means it.
func TrimEnd[T any](lines []T, blank func(T) bool) []T {
	for len(lines) > 0 && blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// Numbered reports whether a title says no more than "12", "#12" or "Level 12".
func Numbered(title string) bool {
	rest := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(title), "level"), " #")
	return rest != "" && Only(rest, Digits)
}
