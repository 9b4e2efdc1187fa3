package fess

// corrals proves that floor which boxes fence off can never be put right.
//
//	#####
//	#   #    Each push of these boxes freezes one of them,
//	#$$$#    whatever the rest of the level holds.
//	  @
//
// It searches with only the boxes around the corral, and lets a box vanish once it is
// clear. Both make the level easier, so if that search fails, the position is lost.
type corrals struct {
	*deadlocks
	patterns patterns
	tried    positions
	verdicts []bool // for each position tried: whether it is lost

	seen  positions
	stack []int

	hidden, fence, fewer bitboard // for choosing the boxes
	outside              bitboard // where the player could go when the search began
	at, next             *position
}

func newCorrals(d *deadlocks) *corrals {
	c := &corrals{deadlocks: d, patterns: patterns{byCell: make([]bitboard, d.cells())}, at: d.position(), next: d.position()}
	d.allocate(&c.hidden, &c.fence, &c.fewer, &c.outside)
	c.tried.reset(len(d.floor))
	return c
}

// mostInCorral is how many positions a corral's search may meet before it gives up.
const mostInCorral = 50

// lost tries the corrals that the box on a cell is part of.
func (c *corrals) lost(p *position, moved int) bool {
	c.fence.setWithout(c.floor, p.reach)
	c.flood(c.hidden, c.fence, moved)
	c.hidden.setWithout(c.hidden, p.boxes)
	for c.takeRegion(c.fence, c.hidden) {
		// The boxes next to the corral, and those next to them.
		for range 2 {
			c.widen(c.fence)
			c.fence.setBoth(c.fence, p.boxes)
		}
		if c.fence.has(moved) && c.learn(c.fence, p.reach.first()) {
			return true
		}
	}
	return false
}

// learn reports whether some boxes are lost on their own. If so, it keeps as few of them as are to blame as a pattern.
func (c *corrals) learn(boxes bitboard, player int) bool {
	if !c.trapped(boxes, player) {
		return false
	}
	c.fewer.set(boxes)
	for box := range boxes.all() {
		c.fewer.remove(box)
		if !c.trapped(c.fewer, player) {
			c.fewer.add(box)
		}
	}
	c.place(c.at, c.fewer, player)
	c.patterns.add(c.fewer, c.at.reach)
	return true
}

// trapped is search, with its answers remembered.
func (c *corrals) trapped(boxes bitboard, player int) bool {
	if boxes.within(c.targets) {
		return false
	}
	c.place(c.at, boxes, player)
	player = c.at.reach.first()
	if id := c.tried.find(boxes, player); id >= 0 {
		return c.verdicts[id]
	}
	if c.tried.bytes() > c.cache {
		c.tried.reset(len(boxes))
		c.verdicts = c.verdicts[:0]
	}
	c.outside.set(c.at.reach)
	c.tried.add(boxes, player)
	c.verdicts = append(c.verdicts, c.search(boxes, player))
	return c.verdicts[len(c.verdicts)-1]
}

// search reports whether it has tried all pushes of the boxes without opening every corral or bringing them all home.
func (c *corrals) search(boxes bitboard, player int) bool {
	c.seen.reset(len(boxes))
	c.stack = c.stack[:0]
	if c.escapes(boxes, player, boxes.first()) {
		return false
	}
	for len(c.stack) > 0 && c.seen.len() <= mostInCorral {
		boxes, player = c.seen.at(c.stack[len(c.stack)-1])
		c.stack = c.stack[:len(c.stack)-1]
		c.place(c.at, boxes, player)
		for box := range c.at.boxes.all() {
			for side, step := range &c.step {
				to := c.move(c.at.free, box, side)
				if to == 0 || !c.at.reach.has(box+step) {
					continue
				}
				c.next.boxes.setMoved(c.at.boxes, box, to)
				if c.escapes(c.next.boxes, box, to) {
					return false
				}
			}
		}
	}
	return len(c.stack) == 0
}

// escapes reports whether the search can end at a position. If not, and it is new and not lost, it is stacked.
func (c *corrals) escapes(boxes bitboard, player, moved int) bool {
	p := c.next
	c.place(p, boxes, player)
	c.liftAll(p, c.outside)
	if p.boxes.within(c.targets) {
		return true
	}
	player = p.reach.first()
	if c.seen.find(p.boxes, player) >= 0 || c.patterns.match(p.boxes, player, moved) || c.freezes(p) {
		return false
	}
	c.stack = append(c.stack, c.seen.add(p.boxes, player))
	return p.free.within(p.reach)
}
