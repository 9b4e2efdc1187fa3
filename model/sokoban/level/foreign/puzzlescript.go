package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// mostScriptBytes bounds a game but for its levels, since names are compared pair by pair.
const mostScriptBytes = 1 << 20

var (
	scriptSections = strings.Fields("objects legend sounds collisionlayers rules winconditions levels")
	scriptStart    = regexp.MustCompile(`(?ms)^\s*objects\s*[(\n].*^\s*collisionlayers\s*[(\n].*^\s*levels\s*[(\n]`)
	scriptMessage  = regexp.MustCompile(`(?i)^\s*message\b\s*(.*)`)
	// With spaces taken out: the rule of Sokoban, and one that only makes a sound.
	pushRule  = regexp.MustCompile(`^\[(?:>|moving)(\w+)\|(?:stationary)?(\w+)\]->\[(?:>|moving)(\w+)\|(?:>|moving)(\w+)\](?:sfx\d+)?$`)
	soundRule = regexp.MustCompile(`->sfx\d+$`)
)

// script is a PuzzleScript game.
type script struct {
	sections         map[string][]xsb.Line // without comments. The prelude's name is ""
	objects          map[string][]string   // what each name or symbol stands for
	solid, box, goal []string              // objects, by what the game does with them
}

func isScript(text string) bool {
	start := strings.ToLower(text[:min(len(text), mostScriptBytes)])
	return strings.Contains(start, "collisionlayers") && scriptStart.MatchString(start)
}

func (o Options) script(text string) (*File, error) {
	s := &script{sections: scriptLines(text), objects: map[string][]string{}}
	s.findObjects()
	if err := s.findRoles(); err != nil && o.Legend == nil {
		return nil, err
	}
	o.Legend = cmp.Or(o.Legend, s.legend())
	f := &File{Unlike: "it is a PuzzleScript game, of which only the levels are read"}
	if other := s.otherRules(); other != "" {
		f.notice("this game's rules are not Sokoban's (%s), so its levels will not play as they do there", other)
	}
	for _, l := range s.sections[""] {
		switch key, value, _ := strings.Cut(l.Text, " "); strings.ToLower(key) {
		case "title":
			f.Header.Title = value
		case "author":
			f.Header.Author = value
		}
	}
	return o.withBoards(f, s.levels)
}

func scriptLines(text string) map[string][]xsb.Line {
	sections := map[string][]xsb.Line{}
	section := ""
	var depth, number int
	uncommented := func(r rune) rune {
		switch {
		case r == '(':
			depth++
		case r == ')' && depth > 0:
			depth--
		case depth == 0:
			return r
		}
		return -1
	}
	for line := range strings.Lines(text) {
		number++
		if depth > 0 || !scriptMessage.MatchString(line) {
			line = strings.Map(uncommented, line)
		}
		switch line = strings.TrimSpace(line); {
		case slices.Contains(scriptSections, strings.ToLower(line)):
			section = strings.ToLower(line)
		case line == "" || !xsb.Only(line, "="):
			sections[section] = append(sections[section], xsb.Line{Text: line, Number: number})
		}
	}
	return sections
}

// words lists each line's names in lower case.
func (s *script) words(section string) (lines [][]string) {
	for _, l := range s.sections[section] {
		if names := strings.Fields(strings.ToLower(l.Text)); len(names) > 0 {
			lines = append(lines, names)
		}
	}
	return lines
}

func (s *script) findObjects() {
	// An object is its names, its colours, and perhaps the rows of a sprite.
	for lines, i := s.words("objects"), 0; i < len(lines); i++ {
		if names := lines[i]; !xsb.Only(names[0], xsb.Digits+".") {
			for _, name := range names {
				s.objects[name] = names[:1]
			}
			i++
		}
	}
	for _, words := range s.words("legend") {
		line := strings.Join(words, " ")
		_, size := utf8.DecodeRuneInString(line) // the symbol may be = itself
		name, meaning, _ := strings.Cut(line[size:], "=")
		s.objects[strings.TrimSpace(line[:size]+name)] = s.resolve(meaning)
	}
}

// resolve lists the objects that some names stand for.
func (s *script) resolve(names string) (all []string) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, s.objects[name]...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// findRoles takes for the box the one of the two things that must meet for a win which the player collides with.
func (s *script) findRoles() error {
	for _, names := range s.words("collisionlayers") {
		if layer := s.resolve(strings.ReplaceAll(strings.Join(names, " "), ",", " ")); overlap(layer, s.objects["player"]) {
			s.solid = append(s.solid, layer...)
		}
	}
	for _, win := range s.words("winconditions") {
		if len(win) != 4 || win[0] != "all" || win[2] != "on" {
			continue
		}
		box, goal := s.objects[win[1]], s.objects[win[3]]
		if overlap(goal, s.solid) {
			box, goal = goal, box
		}
		switch {
		case !overlap(box, s.solid), overlap(goal, s.solid), overlap(box, s.objects["player"]):
		case s.box != nil && !slices.Equal(s.box, box):
			return errors.New("this PuzzleScript game has more than one kind of box")
		default:
			s.box, s.goal = box, goal
		}
	}
	if s.box == nil {
		s.box, s.goal = s.resolve("crate box"), s.resolve("target goal")
	}
	if s.box == nil || s.goal == nil {
		return errors.New("this PuzzleScript game is not won by putting boxes on goals")
	}
	return nil
}

// legend makes a wall of whatever else the player collides with.
func (s *script) legend() *Legend {
	g := legendOf("")
	for name, here := range s.objects {
		t := sokoban.Floor
		if overlap(here, s.goal) {
			t = sokoban.Goal
		}
		switch {
		case overlap(here, s.objects["player"]):
			t = t.With(sokoban.Player)
		case overlap(here, s.box):
			t = t.With(sokoban.Box)
		case overlap(here, s.solid), overlap(here, s.objects["wall"]):
			t = sokoban.Wall
		}
		if symbol := []rune(name); len(symbol) == 1 {
			g.Tiles[symbol[0]], g.Tiles[unicode.ToUpper(symbol[0])] = t, t
		}
	}
	return g
}

// otherRules says how a game differs from Sokoban, or returns "".
func (s *script) otherRules() string {
	pushes := false
	for _, l := range s.sections["rules"] {
		rule := strings.Join(strings.Fields(strings.ToLower(l.Text)), "")
		if s.isPush(rule) {
			pushes = true
		} else if rule != "" && !soundRule.MatchString(rule) {
			return fmt.Sprintf("line %d has the rule %.80q", l.Number, l.Text)
		}
	}
	switch wins := s.words("winconditions"); {
	case !pushes:
		return "no rule pushes a box"
	case len(wins) != 1 || wins[0][0] != "all":
		return "it is won in another way"
	}
	return ""
}

func (s *script) isPush(rule string) bool {
	m := pushRule.FindStringSubmatch(rule)
	if m == nil || !slices.Equal(m[1:3], m[3:5]) {
		return false
	}
	return overlap(s.objects[m[1]], s.objects["player"]) && slices.Equal(s.objects[m[2]], s.box)
}

// levels gives each the message before it as its title.
func (s *script) levels(yield func(Record) bool) {
	var r Record
	for _, l := range append(s.sections["levels"], xsb.Line{}) {
		message := scriptMessage.FindStringSubmatch(l.Text)
		if r.Rows != nil && (message != nil || l.Text == "") {
			if !yield(r) {
				return
			}
			r = Record{}
		}
		switch {
		case message != nil:
			r.Comment += "\n" + r.Title
			r.Title = message[1]
		case l.Text != "":
			r.Line = cmp.Or(r.Line, l.Number)
			r.Rows = append(r.Rows, l.Text)
		}
	}
}
