package foreign

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"unmask/model/sokoban/level/internal/xsb"
)

// headings is where a file keeps its levels' titles and fields. The zero value is
// the rule of the SOK format: a title above each board, and all else under it.
type headings struct {
	lead   string // the key that opens the "Key: value" lines above each board, as research sets have
	below  bool   // nothing above a board belongs to it
	titled bool   // with either of those: a line of its own, before the fields or under the board, is the title
}

// heading is the text above a board that belongs to it.
type heading struct {
	title string
	notes []xsb.Line
}

// decideHeadings looks at the text around the boards. That between two boards may be
// either's, so it asks which end of the file has the like, and which board it is closer to.
func decideHeadings(gaps [][]xsb.Line) headings {
	if len(gaps) < 2 {
		return headings{}
	}
	first, last := gaps[0], gaps[len(gaps)-1]
	between := gaps[1:min(len(gaps)-1, sampleBoards)]
	if lead := leadKey(first, between, last); lead != "" {
		if len(between) == 0 || titleBefore(first, lead) < 0 {
			return headings{lead: lead}
		}
		at := titleBefore(between[0], lead)
		return headings{lead: lead, titled: at >= 0 && lean(between[0], at) <= 0}
	}
	below, titled := standBelow(first, between, last)
	return headings{below: below, titled: below && titled}
}

// standBelow reports whether a file's text belongs to the board above it, and whether the last board has a title under it.
func standBelow(first []xsb.Line, between [][]xsb.Line, last []xsb.Line) (below, titled bool) {
	above, under := titleAtEnd(first), firstLine(last)
	titled = isTitle(under) && !xsb.HasKey(last, "title")
	if len(between) == 0 {
		return titled && under.Remark() && above == "", titled
	}
	titled = titled && indexOfKey(between[0], keyOf(under)) < 0
	if before, _ := lastParagraph(between[0]); firstLine(before).Blank() || under.Remark() && xsb.Numbered(under.Words()) {
		likeFirst := above != "" && alike(above, titleAtEnd(between[0]))
		if likeLast := titled && alike(under.Text, firstLine(between[0]).Text); likeFirst != likeLast {
			return likeLast, titled
		}
	}
	votes := 0 // for below
	for _, gap := range between {
		switch before, paragraph := lastParagraph(gap); {
		case len(paragraph) == 0:
		case firstLine(before).Blank():
			votes += lean(gap, len(before))
		case titleAtEnd(gap) != "" && (above != "" || !gap[len(gap)-1].Blank()):
			votes--
		default:
			votes++
		}
	}
	return votes > 0 && (titled || above == "") || votes == 0 && titled && above == "", titled
}

func titleAtEnd(gap []xsb.Line) string {
	_, next := cutTitle(gap, nil)
	return next.title
}

// alike reports whether two titles differ in no more than their numbers.
func alike(a, b string) bool {
	return number.ReplaceAllString(a, "0") == number.ReplaceAllString(b, "0")
}

// lean is 1 if fewer blank lines part a line of a gap from the board above than from that below, and -1 if more do.
func lean(gap []xsb.Line, at int) int {
	blanks := func(lines []xsb.Line) int { return len(lines) - len(slices.DeleteFunc(slices.Clone(lines), isBreak)) }
	return cmp.Compare(blanks(gap[at:]), blanks(gap[:at]))
}

// leadKey is the first key that stands above the boards: it is between most of them and not under
// the last, and it is above the first as well or keeps closer to the board below.
func leadKey(first []xsb.Line, between [][]xsb.Line, last []xsb.Line) string {
	if len(between) == 0 {
		if xsb.HasKey(first, "title") && !xsb.HasKey(last, "title") {
			return "title"
		}
		return ""
	}
	const mostFields = 100
	gap := between[0]
	before, paragraph := lastParagraph(gap)
	lone := len(paragraph) == 1 && paragraph[0].Free() && gap[len(gap)-1].Blank() // a title with a colon in it
	for at := max(0, len(gap)-mostFields); at < len(gap); at++ {
		key := keyOf(gap[at])
		if key == "" || key != "title" && (at < len(before) || lone) || indexOfKey(last, key) >= 0 {
			continue
		}
		having := slices.DeleteFunc(slices.Clone(between), func(gap []xsb.Line) bool { return indexOfKey(gap, key) < 0 })
		touchesAbove, touchesBelow := !slices.ContainsFunc(gap[:at], isBreak), !slices.ContainsFunc(gap[at:], isBreak)
		if 2*len(having) > len(between) && (touchesBelow && !touchesAbove || indexOfKey(first, key) >= 0 && (touchesBelow || !touchesAbove)) {
			return key
		}
	}
	return ""
}

// titleBefore is the index of the title that comes before the fields of a gap, or -1.
func titleBefore(gap []xsb.Line, lead string) int {
	at := len(trimBreaks(gap[:max(0, indexOfKey(gap, lead))])) - 1
	if at < 0 || keyOf(gap[at]) != "" || !isTitle(gap[at]) {
		return -1
	}
	return at
}

// cut divides the gap above block i into the notes of the board before, and the heading of that block.
func (h headings) cut(p page, i int) (notes []xsb.Line, next heading) {
	gap := p.gaps[i]
	at := indexOfKey(gap, h.lead)
	switch {
	case h.below, i == len(p.blocks):
		return gap, heading{}
	case at < 0 && i == 0:
		return cutTitle(gap, nil)
	case at < 0:
		return cutTitle(gap, p.blocks[i-1].tiles)
	}
	if title := titleBefore(gap, h.lead); title >= 0 && (h.titled || xsb.Numbered(gap[title].Words())) {
		return trimBreaks(gap[:title]), heading{gap[title].Words(), trimBreaks(gap[at:])}
	}
	for i > 0 && at > 0 && keyOf(gap[at-1]) != "" { // a field that only some boards have
		at--
	}
	fields := trimBreaks(gap[at:])
	if len(fields) == 1 && fields[0].Free() {
		return trimBreaks(gap[:at]), heading{title: fields[0].Words()}
	}
	for _, key := range titleKeys {
		if named := indexOfKey(fields, key); named >= 0 && next.title == "" {
			_, next.title = field(fields[named])
		}
	}
	return trimBreaks(gap[:at]), heading{next.title, fields}
}

// title is a board's title, and its notes without that.
func (h headings) title(head heading, notes []xsb.Line) (string, []xsb.Line) {
	at := slices.IndexFunc(notes, func(l xsb.Line) bool { return !isBreak(l) })
	if !h.below || !h.titled || at < 0 || !isTitle(notes[at]) {
		return head.title, notes
	}
	return notes[at].Words(), notes[at+1:]
}

// cutTitle takes a heading from the last paragraph of a gap: its only line, or one that a semicolon
// or a number marks out. above is the rows of the board before, if there is one.
func cutTitle(gap []xsb.Line, above []string) (notes []xsb.Line, next heading) {
	before, last := lastParagraph(gap)
	if len(last) == 0 {
		return gap, heading{}
	}
	marked := func(l xsb.Line) bool { return l.Remark() && l.Free() }
	at := len(last) - 1
	for at >= 0 && (!last[at].Free() || !xsb.Numbered(last[at].Words()) || at > 0 && !last[at].Remark()) {
		at--
	}
	switch {
	case len(last) == 1 && last[0].Free() && !endsGame(before, last[0].Words(), above):
		at = 0
	case at >= 0 && (last[at].Remark() || len(before) > 0 || above == nil):
	case marked(last[0]) && len(before) > 0 && len(last) > 1:
		at = 0
	case marked(last[len(last)-1]) && len(last) > 1:
		at = len(last) - 1
	default:
		return gap, heading{}
	}
	next = heading{last[at].Words(), last[at+1:]}
	if len(next.notes) > 0 && quoted.MatchString(next.notes[0].Words()) { // as in "; 155" over "'The Dungeon'"
		next = heading{next.title + " " + next.notes[0].Words(), next.notes[1:]}
	}
	return gap[:len(before)+at], next
}

// endsGame reports whether a lone line is a game on the board above, not the next title.
func endsGame(before []xsb.Line, text string, above []string) bool {
	if above == nil || !xsb.IsMoves(text) {
		return false
	}
	b, _, _ := xsb.ParseBoard(above)
	_, title := lastParagraph(before)
	return xsb.SurelyMoves(text, b) || len(title) == 1 && xsb.NamesGame(title[0].Text)
}

var (
	fieldLine = regexp.MustCompile(`^#? ?(\pL[\pL\d _./#()-]{0,39}?) *[:=] *(.*)$`)
	gameTitle = regexp.MustCompile(`(?i)^(best )?(solution|snapshot|saved? ?game)`)
	quoted    = regexp.MustCompile(`^('.+'|".+")$`)
	number    = regexp.MustCompile(`\s*\d+`)
)

// field splits a "Key: value" line, whatever its key.
func field(l xsb.Line) (key, value string) {
	if l.Literal || !strings.ContainsAny(l.Text, ":=") {
		return "", ""
	}
	m := fieldLine.FindStringSubmatch(l.Words())
	if m == nil || strings.HasPrefix(m[2], "//") {
		return "", ""
	}
	return strings.ToLower(m[1]), m[2]
}

func keyOf(l xsb.Line) string {
	key, _ := field(l)
	return key
}

// indexOfKey finds the last line with a key, or gives -1.
func indexOfKey(lines []xsb.Line, key string) int {
	for i := len(lines) - 1; i >= 0 && key != ""; i-- {
		if keyOf(lines[i]) == key {
			return i
		}
	}
	return -1
}

func isTitle(l xsb.Line) bool {
	return l.Free() && !isRule(l) && !xsb.IsMoves(l.Words()) && !gameTitle.MatchString(l.Words())
}

// isRule reports whether a line is only drawn, as "-----" is.
func isRule(l xsb.Line) bool {
	text := xsb.Unquote(l.Text)
	return !l.Literal && isUniform(text) && strings.Contains("-_=*~+.", text[:1])
}

func isBreak(l xsb.Line) bool { return l.Blank() || isRule(l) }

func trimBreaks(lines []xsb.Line) []xsb.Line { return xsb.TrimEnd(lines, isBreak) }

// firstLine is the first with text, or a blank one.
func firstLine(lines []xsb.Line) xsb.Line {
	if at := slices.IndexFunc(lines, func(l xsb.Line) bool { return !isBreak(l) }); at >= 0 {
		return lines[at]
	}
	return xsb.Line{}
}

// lastParagraph cuts lines before the last run of them that have text.
func lastParagraph(lines []xsb.Line) (before, last []xsb.Line) {
	lines = trimBreaks(lines)
	before = xsb.TrimEnd(lines, func(l xsb.Line) bool { return !isBreak(l) })
	return before, lines[len(before):]
}
