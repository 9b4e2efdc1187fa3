package bitboard

// The ways to step. way^1 is the opposite.
const (
	Left = iota
	Right
	Up
	Down
)

// Steps has, for each way, the cells on which a step that way may end.
type Steps[W Words] struct {
	Width int // of a row
	Ends  [4]Set[W]
}

// Offsets are what a step each way adds to a cell.
func (g *Steps[W]) Offsets() [4]int { return [4]int{-1, 1, -g.Width, g.Width} }

// Pushes has the steps of a box from some cells, given those of the player, who has to stand behind it.
func (g Steps[W]) Pushes(floor, from Set[W]) Steps[W] {
	for way, offset := range g.Offsets() {
		g.Ends[way] = floor.Shift(offset).And(g.Ends[way]).And(from).Shift(offset).And(g.Ends[way])
	}
	return g
}

// SetPulls allows the steps of a box that is pulled over some free cells, with one more beyond it for the player.
func (g *Steps[W]) SetPulls(free *Set[W]) {
	row, rest := g.Width&63, -g.Width&63
	for i := range len(free.words) {
		last, word, next := free.around(i)
		g.Ends[Left].words[i] = word & (word<<1 | last>>63)
		g.Ends[Right].words[i] = word & (word>>1 | next<<63)
		g.Ends[Up].words[i] = word & (word<<row | last>>rest)
		g.Ends[Down].words[i] = word & (word>>row | next<<rest)
	}
}

// around is a word of a set, and those before and after it.
func (s *Set[W]) around(i int) (last, word, next uint64) {
	if len(s.words) > 1 && i > 0 {
		last = s.words[i-1]
	}
	if len(s.words) > 1 && i+1 < len(s.words) {
		next = s.words[i+1]
	}
	return last, s.words[i], next
}

// Next is the cells that are one step from some others.
func (g *Steps[W]) Next(from *Set[W]) (to Set[W]) {
	row, rest := g.Width&63, -g.Width&63
	for i := range len(to.words) {
		last, word, next := from.around(i)
		across := g.Ends[Left].words[i]&(word>>1|next<<63) | g.Ends[Right].words[i]&(word<<1|last>>63)
		along := g.Ends[Up].words[i]&(word>>row|next<<rest) | g.Ends[Down].words[i]&(word<<row|last>>rest)
		to.words[i] = across | along
	}
	return to
}

// Undoable finds, for each way, the boxes that a push that way may have brought, so that a player in an area can pull them back.
func (g *Steps[W]) Undoable(boxes, area *Set[W], found *[4]Set[W]) {
	row, rows := g.Width&63, 2*g.Width&63
	rest, rests := -row&63, -rows&63
	for i := range len(area.words) {
		last, word, next := area.around(i)
		some := boxes.words[i]
		found[Left].words[i] = some & g.Ends[Left].words[i] & (word>>1 | next<<63) & (word>>2 | next<<62)
		found[Right].words[i] = some & g.Ends[Right].words[i] & (word<<1 | last>>63) & (word<<2 | last>>62)
		found[Up].words[i] = some & g.Ends[Up].words[i] & (word>>row | next<<rest) & (word>>rows | next<<rests)
		found[Down].words[i] = some & g.Ends[Down].words[i] & (word<<row | last>>rest) & (word<<rows | last>>rests)
	}
}

// Flood adds to an area all that steps lead to, around some blocked cells.
// It fills one word at a time, and goes back where that spills into the word before.
func (g *Steps[W]) Flood(area, blocked *Set[W]) {
	row, rest := g.Width&63, -g.Width&63
	for i := 0; i < len(area.words); i++ {
		word, free := area.words[i], ^blocked.words[i]
		if word == 0 {
			continue
		}
		left, right := g.Ends[Left].words[i]&free, g.Ends[Right].words[i]&free
		up, down := g.Ends[Up].words[i]&free, g.Ends[Down].words[i]&free
		for before := uint64(0); word != before; { // two rounds to a branch
			word |= word>>1&left | word<<1&right
			word |= word>>row&up | word<<row&down
			before = word
			word |= word>>1&left | word<<1&right
			word |= word>>row&up | word<<row&down
		}
		area.words[i] = word
		if len(area.words) == 1 {
			return
		}
		if next := i + 1; next < len(area.words) {
			area.words[next] |= (word>>63&g.Ends[Right].words[next] | word>>rest&g.Ends[Down].words[next]) &^ blocked.words[next]
		}
		if last := i - 1; last >= 0 {
			more := (word<<63&g.Ends[Left].words[last] | word<<rest&g.Ends[Up].words[last]) &^ blocked.words[last] &^ area.words[last]
			if more != 0 {
				area.words[last] |= more
				i -= 2
			}
		}
	}
}
