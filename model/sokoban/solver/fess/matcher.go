package fess

import "math/bits"

// matcher gives as many boxes as it can an aim of their own, among up to 64.
type matcher struct {
	wants       []uint64 // by box: the aims that would do
	owner       [64]int
	taken, seen uint64
}

// leftOver counts the boxes that get none.
func (m *matcher) leftOver(wants []uint64) (n int) {
	m.wants = wants
	m.taken = 0
	for box := range m.wants {
		m.seen = 0
		if !m.assign(box) {
			n++
		}
	}
	return n
}

// assign finds a box an aim, if need be by finding its owner another.
func (m *matcher) assign(box int) bool {
	if open := m.wants[box] &^ m.taken; open != 0 {
		aim := 63 - bits.LeadingZeros64(open)
		m.taken |= 1 << aim
		m.owner[aim] = box
		return true
	}
	for m.wants[box]&^m.seen != 0 {
		aim := bits.TrailingZeros64(m.wants[box] &^ m.seen)
		m.seen |= 1 << aim
		if m.assign(m.owner[aim]) {
			m.owner[aim] = box
			return true
		}
	}
	return false
}
