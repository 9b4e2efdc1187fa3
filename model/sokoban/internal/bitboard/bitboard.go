// Package bitboard holds sets of cells, a bit for each, for the searches that pull boxes.
package bitboard

import (
	"iter"
	"math/bits"
)

// Words is the memory of a set. The compiler makes code for each length, so a small room pays for one word only.
type Words interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [9]uint64
}

// Set holds cells, numbered row by row.
type Set[W Words] struct{ words W }

// Of is the set of some cells.
func Of[W Words](cells ...int) (s Set[W]) {
	for _, cell := range cells {
		s.Flip(cell)
	}
	return s
}

// Has reports whether a cell is in the set.
func (s *Set[W]) Has(cell int) bool { return s.Bit(cell) != 0 }

// Bit is Has as 1 or 0, for code that cannot afford a branch.
func (s *Set[W]) Bit(cell int) uint { return uint(s.words[s.word(cell)] >> (cell & 63) & 1) }

// Flip adds a cell, or takes it out.
func (s *Set[W]) Flip(cell int) { s.words[s.word(cell)] ^= 1 << (cell & 63) }

// word is that of a cell. One out of range gets the last, which spares a check of bounds.
func (s *Set[W]) word(cell int) uint { return min(uint(cell)/64, uint(len(s.words)-1)) }

// Empty reports whether the set has no cell.
func (s Set[W]) Empty() bool { return s == Set[W]{} }

// And is the cells that are in both sets.
func (s Set[W]) And(t Set[W]) Set[W] {
	for i := range len(s.words) {
		s.words[i] &= t.words[i]
	}
	return s
}

// Or is the cells that are in either set.
func (s Set[W]) Or(t Set[W]) Set[W] {
	for i := range len(s.words) {
		s.words[i] |= t.words[i]
	}
	return s
}

// Without is the cells that are not in t.
func (s Set[W]) Without(t Set[W]) Set[W] {
	for i := range len(s.words) {
		s.words[i] &^= t.words[i]
	}
	return s
}

// Shared counts the cells that are in both sets.
func (s *Set[W]) Shared(t *Set[W]) (n int) {
	for i := range len(s.words) {
		n += bits.OnesCount64(s.words[i] & t.words[i])
	}
	return n
}

// Differences counts those of some cells that are in only one of two sets.
func (s *Set[W]) Differences(t, among *Set[W]) (n int) {
	for i := range len(s.words) {
		n += bits.OnesCount64((s.words[i] ^ t.words[i]) & among.words[i])
	}
	return n
}

// Count counts the cells.
func (s Set[W]) Count() int { return s.Shared(&s) }

// All yields the cells in order.
func (s *Set[W]) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range len(s.words) {
			for word := s.words[i]; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Shift adds a number, of 1 to 63 either way, to each cell.
func (s Set[W]) Shift(by int) (shifted Set[W]) {
	var carry uint64
	if by > 0 {
		for i := range len(s.words) {
			shifted.words[i] = s.words[i]<<(by&63) | carry
			carry = s.words[i] >> (-by & 63)
		}
		return shifted
	}
	for i := len(s.words) - 1; i >= 0; i-- {
		shifted.words[i] = s.words[i]>>(-by&63) | carry
		carry = s.words[i] << (by & 63)
	}
	return shifted
}
