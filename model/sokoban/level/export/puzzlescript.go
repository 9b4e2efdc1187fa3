package export

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"unmask/model/sokoban/level"
)

// scriptSymbols are in the order of sokoban.Tile, and the last is the floor around a level.
const scriptSymbols = "#.P*O@+-"

var scriptGame = [][2]string{
	{"LEGEND", `. = Background
- = Outside
# = Wall
P = Player
* = Crate
O = Target
@ = Crate and Target
+ = Player and Target`},
	{"SOUNDS", "Crate move 41207107\nendlevel 62581903"},
	{"COLLISIONLAYERS", "Background\nTarget, Outside\nPlayer, Wall, Crate"},
	{"RULES", "[ > Player | Crate ] -> [ > Player | > Crate ]"},
	{"WINCONDITIONS", "all Target on Crate"},
}

// In PuzzleScript a round bracket opens a comment, which runs on over any number of lines.
var (
	squareBrackets = strings.NewReplacer("(", "[", ")", "]")
	wellBracketed  = regexp.MustCompile(`^[^()]+(\([^()]*\)[^()]*)*$`)
)

// spaceBreaks turns what JavaScript alone takes for the end of a line into a space.
var spaceBreaks = strings.NewReplacer("\u2028", " ", "\u2029", " ")

func writeScript(w io.Writer, p *level.Pack) error {
	var out lines
	section := func(name string) { out.printf("\n%s\n%s\n%[1]s\n", strings.Repeat("=", len(name)), name) }
	out.printf("title %s", squareBrackets.Replace(cmp.Or(p.Title, "Sokoban")))
	if p.Author != "" {
		out.printf("author %s", squareBrackets.Replace(p.Author))
	}
	out.printf("background_color #14161d")
	if p.Comment != "" {
		out.printf("\n(%s)", squareBrackets.Replace(p.Comment))
	}
	var objects []string
	for _, s := range scriptSprites {
		colours := strings.ReplaceAll(strings.Trim(fmt.Sprintf("%06x", s.colours), "[]"), " ", " #")
		objects = append(objects, s.name+"\n#"+colours+"\n"+strings.Join(s.rows(), "\n"))
	}
	section("OBJECTS")
	out.printf("%s", strings.Join(objects, "\n\n"))
	for _, s := range scriptGame {
		section(s[0])
		out.printf("%s", s[1])
	}
	section("LEVELS")
	for i, l := range p.Levels {
		scriptLevel(&out, l, i+1)
	}
	_, err := spaceBreaks.WriteString(w, out.String())
	return err
}

// scriptLevel puts the title last, since readers take the message before a board for it.
func scriptLevel(out *lines, l level.Level, number int) {
	for message := range strings.Lines(l.Comment + "\n" + cmp.Or(l.Title, fmt.Sprint("Level ", number))) {
		message = strings.TrimSpace(message)
		if !wellBracketed.MatchString(message) {
			message = squareBrackets.Replace(message)
		}
		if message != "" {
			out.printf("message %s\n", message)
		}
	}
	switch d, rated := numberOf(l, "difficulty"); {
	case parOf(l) > 0 && rated:
		out.printf("(par %d, difficulty %v)\n", parOf(l), d)
	case parOf(l) > 0:
		out.printf("(par %d)\n", parOf(l))
	}
	for row := range slices.Chunk(drawn(l.Board, []byte(scriptSymbols)), l.Board.Width) {
		out.printf("%s", row)
	}
	out.printf("")
}
