package foreign

import (
	"cmp"
	"regexp"
	"slices"

	"unmask/model/sokoban/level/internal/xsb"
)

// headings is where a file keeps its levels' titles and fields. The zero value is
// the rule of the SOK format: a title above each board, and all else under it.
type headings struct {
	lead   string // the key that opens the "Key: value" lines above each board, as research sets have
	below  bool   // nothing above a board belongs to it
	titled bool   // with either of those: a line of its own, before the fields or under the board, is the title
	series []int  // if set, where in each gap the next board's heading starts at the latest
}

// owner is whose the text between two boards is. Owners add up, as votes.
type owner int

const (
	nextBoard owner = iota - 1
	eitherBoard
	previousBoard
)

// survey is the text that a file's headings are decided on: that at its ends, and some from between its boards.
type survey struct {
	first, last []xsb.Line
	between     [][]xsb.Line
}

func headingsOf(gaps [][]xsb.Line) headings {
	if len(gaps) < 2 {
		return headings{}
	}
	s := survey{gaps[0], gaps[len(gaps)-1], gaps[1:min(len(gaps)-1, sampleBoards)]}
	h := headings{lead: s.leadKey(), series: seriesAbove(gaps)}
	if h.lead != "" {
		h.titled = s.titlesLead(h.lead)
	} else if h.series == nil && s.owner() == previousBoard {
		h.below = true
		h.titled = s.endsWithTitle()
	}
	return h
}

// leadKey is the first key that stands above the boards: it is between most of them and not under
// the last, and it is closer to the next board, or else stands above the first too.
func (s survey) leadKey() string {
	if len(s.between) == 0 {
		if xsb.HasKey(s.first, "title") && !xsb.HasKey(s.last, "title") {
			return "title"
		}
		return ""
	}
	const mostFields = 100
	gap := s.between[0]
	before, paragraph := lastParagraph(gap)
	lone := len(paragraph) == 1 && paragraph[0].Free() && gap[len(gap)-1].Blank() // a title with a colon in it
	for at := max(0, len(gap)-mostFields); at < len(gap); at++ {
		key := keyOf(gap[at])
		mayLead := key == "title" || key != "" && at >= len(before) && !lone
		if !mayLead || indexOfKey(s.last, key) >= 0 || !s.mostHave(key) {
			continue
		}
		if touched := touchedBoard(gap, at); touched == nextBoard || touched == eitherBoard && indexOfKey(s.first, key) >= 0 {
			return key
		}
	}
	return ""
}

func (s survey) mostHave(key string) bool {
	lacking := slices.DeleteFunc(slices.Clone(s.between), func(gap []xsb.Line) bool { return indexOfKey(gap, key) >= 0 })
	return 2*len(lacking) < len(s.between)
}

// titlesLead reports whether a title comes before the fields of the first two boards.
func (s survey) titlesLead(lead string) bool {
	if len(s.between) == 0 || titleBefore(s.first, lead) < 0 {
		return false
	}
	at := titleBefore(s.between[0], lead)
	return at >= 0 && closerBoard(s.between[0], at) != previousBoard
}

// owner asks the surest question first.
func (s survey) owner() owner {
	starts, ends := titleAtEnd(s.first) != "", s.endsWithTitle()
	switch {
	case starts && !ends:
		return nextBoard
	case len(s.between) == 0 && !firstLine(s.last).Remark(): // a word under a single board is a note
		return nextBoard
	case ends && !starts:
		return cmp.Or(s.byLikeness(), s.byCloseness(), previousBoard)
	}
	return cmp.Or(s.byLikeness(), s.byCloseness(), nextBoard)
}

// endsWithTitle reports whether the line under the last board could be its title. A key that the first board has too is none.
func (s survey) endsWithTitle() bool {
	under := firstLine(s.last)
	repeated := len(s.between) > 0 && indexOfKey(s.between[0], keyOf(under)) >= 0
	return isTitle(under) && !xsb.HasKey(s.last, "title") && !repeated
}

// byLikeness asks which end of the file has a title like that between the first two boards.
func (s survey) byLikeness() (vote owner) {
	if len(s.between) == 0 {
		return eitherBoard
	}
	gap, under := s.between[0], firstLine(s.last)
	numbered := under.Remark() && xsb.Numbered(under.Words())
	if before, _ := lastParagraph(gap); !firstLine(before).Blank() && !numbered {
		return eitherBoard // each may have a paragraph
	}
	if above := titleAtEnd(s.first); above != "" && alike(above, titleAtEnd(gap)) {
		vote += nextBoard
	}
	if s.endsWithTitle() && alike(under.Text, firstLine(gap).Text) {
		vote += previousBoard
	}
	return vote
}

var number = regexp.MustCompile(`\s*\d+`)

// alike reports whether two titles differ in no more than their numbers.
func alike(a, b string) bool {
	return number.ReplaceAllString(a, "0") == number.ReplaceAllString(b, "0")
}

// byCloseness asks whose the last paragraph of most gaps seems to be.
func (s survey) byCloseness() owner {
	var votes owner
	starts := titleAtEnd(s.first) != ""
	for _, gap := range s.between {
		switch before, paragraph := lastParagraph(gap); {
		case len(paragraph) == 0:
		case firstLine(before).Blank():
			votes += closerBoard(gap, len(before))
		case titleAtEnd(gap) != "" && (starts || !gap[len(gap)-1].Blank()):
			votes += nextBoard
		default:
			votes += previousBoard
		}
	}
	return owner(cmp.Compare(votes, 0))
}

// closerBoard is the one that fewer blank lines part from a line of a gap.
func closerBoard(gap []xsb.Line, at int) owner {
	breaks := func(lines []xsb.Line) int { return len(lines) - len(slices.DeleteFunc(slices.Clone(lines), isBreak)) }
	return owner(cmp.Compare(breaks(gap[at:]), breaks(gap[:at])))
}

// touchedBoard is the one that no blank line parts from a line of a gap.
func touchedBoard(gap []xsb.Line, at int) (vote owner) {
	if !slices.ContainsFunc(gap[:at], isBreak) {
		vote += previousBoard
	}
	if !slices.ContainsFunc(gap[at:], isBreak) {
		vote += nextBoard
	}
	return vote
}
