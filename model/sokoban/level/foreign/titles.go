package foreign

import (
	"regexp"
	"slices"
	"strings"

	"unmask/model/sokoban/level/internal/xsb"
)

// cut divides the gap above block i into the text under the board before, and the heading of that block.
func (h headings) cut(p page, i int) (under, heading []xsb.Line) {
	gap := p.gaps[i]
	if h.below || i == len(p.blocks) {
		return gap, nil
	}
	under, heading = h.cutAtTitle(p, i)
	if h.series != nil && h.series[i] < len(under) {
		return trimBreaks(gap[:h.series[i]]), trimBreaks(gap[h.series[i]:])
	}
	return under, heading
}

func (h headings) cutAtTitle(p page, i int) (under, heading []xsb.Line) {
	gap := p.gaps[i]
	if at := indexOfKey(gap, h.lead); at >= 0 {
		if title := titleBefore(gap, h.lead); title >= 0 && (h.titled || xsb.Numbered(gap[title].Words())) {
			at = title
		} else {
			for i > 0 && at > 0 && keyOf(gap[at-1]) != "" { // a field that only some boards have
				at--
			}
		}
		return trimBreaks(gap[:at]), trimBreaks(gap[at:])
	}
	at := titleIndex(gap, i == 0)
	if at < 0 || i > 0 && isGame(gap, at, p.blocks[i-1]) {
		return gap, nil
	}
	return gap[:at], trimBreaks(gap[at:])
}

var quoted = regexp.MustCompile(`^('.+'|".+")$`)

// takeTitle is a board's title, and all the other text that belongs to it.
func (h headings) takeTitle(heading, beside, under []xsb.Line) (title string, notes []xsb.Line) {
	switch {
	case h.below && h.titled && isTitle(firstLine(under)):
		at := slices.Index(under, firstLine(under))
		title, under = under[at].Words(), under[at+1:]
	case len(heading) == 0:
	case !heading[0].Free(), len(heading) > 1 && h.lead != "" && keyOf(heading[0]) != "":
		title = titleField(heading)
	case len(heading) > 1 && quoted.MatchString(heading[1].Words()): // as in "; 155" over "'The Dungeon'"
		title, heading = heading[0].Words()+" "+heading[1].Words(), heading[2:]
	default:
		title, heading = heading[0].Words(), heading[1:]
	}
	return title, slices.Concat(heading, beside, under)
}

// titleIndex finds a title in the last paragraph of a gap: its only line, or one that a number
// or a semicolon marks out. It gives -1 if there is none. first says that no board is above.
func titleIndex(gap []xsb.Line, first bool) int {
	before, paragraph := lastParagraph(gap)
	start, end := len(before), len(before)+len(paragraph)-1
	marked := func(at int) bool { return gap[at].Remark() && gap[at].Free() }
	numbered := func(at int) bool { return gap[at].Free() && xsb.Numbered(gap[at].Words()) }
	for at := end; at >= start; at-- {
		if marked(at) && numbered(at) {
			return at
		}
	}
	switch {
	case len(paragraph) == 0:
	case len(paragraph) == 1 && gap[start].Free(), numbered(start) && (start > 0 || first), marked(start) && start > 0:
		return start
	case marked(end):
		return end
	}
	return -1
}

func titleAtEnd(gap []xsb.Line) string {
	if at := titleIndex(gap, true); at >= 0 {
		return gap[at].Words()
	}
	return ""
}

// isGame reports whether a line that could be the next title is a game on the board above.
func isGame(gap []xsb.Line, at int, above block) bool {
	if !xsb.IsMoves(gap[at].Words()) {
		return false
	}
	b, _, _ := xsb.ParseBoard(above.tiles)
	_, title := lastParagraph(gap[:at])
	return xsb.SurelyMoves(gap[at].Words(), b) || len(title) == 1 && xsb.NamesGame(title[0].Text)
}

// titleBefore is the index of the title that comes before the fields of a gap, or -1.
func titleBefore(gap []xsb.Line, lead string) int {
	at := len(trimBreaks(gap[:max(0, indexOfKey(gap, lead))])) - 1
	if at < 0 || keyOf(gap[at]) != "" || !isTitle(gap[at]) {
		return -1
	}
	return at
}

func titleField(fields []xsb.Line) string {
	for _, key := range titleKeys {
		if at := indexOfKey(fields, key); at >= 0 {
			_, title := field(fields[at])
			return title
		}
	}
	return ""
}

var gameTitle = regexp.MustCompile(`(?i)^(best )?(solution|snapshot|saved? ?game)`)

func isTitle(l xsb.Line) bool {
	return l.Free() && !isRule(l) && !xsb.IsMoves(l.Words()) && !gameTitle.MatchString(l.Words())
}

var fieldLine = regexp.MustCompile(`^#? ?(\pL[\pL\d _./#()-]{0,39}?) *[:=] *(.*)$`)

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
