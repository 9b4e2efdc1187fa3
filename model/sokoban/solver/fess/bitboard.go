package fess

import (
	"iter"
	"math/bits"
)

// bitboard is a set of cells. All bitboards of a room have one length,
// and the methods write into their receiver, so nothing is allocated.
type bitboard []uint64

func (b bitboard) has(cell int) bool { return b[cell>>6]>>(cell&63)&1 != 0 }
func (b bitboard) add(cell int)      { b[cell>>6] |= 1 << (cell & 63) }
func (b bitboard) remove(cell int)   { b[cell>>6] &^= 1 << (cell & 63) }

// set is copy, which for a few words is quicker as a loop.
func (b bitboard) set(x bitboard) {
	for i, word := range x[:len(b)] {
		b[i] = word
	}
}

// setMoved sets b to x with one cell moved to another.
func (b bitboard) setMoved(x bitboard, from, to int) {
	b.set(x)
	b.remove(from)
	b.add(to)
}

func (b bitboard) setBoth(x, y bitboard) {
	for i := range b {
		b[i] = x[i] & y[i]
	}
}

func (b bitboard) setEither(x, y bitboard) {
	for i := range b {
		b[i] = x[i] | y[i]
	}
}

func (b bitboard) setWithout(x, y bitboard) {
	for i := range b {
		b[i] = x[i] &^ y[i]
	}
}

func (b bitboard) within(x bitboard) bool {
	for i, word := range b {
		if word&^x[i] != 0 {
			return false
		}
	}
	return true
}

func (b bitboard) count() int { return b.shared(b) }

// shared counts the cells that are in both sets.
func (b bitboard) shared(x bitboard) (n int) {
	for i, word := range b {
		n += bits.OnesCount64(word & x[i])
	}
	return n
}

// first is the lowest cell, or 0, which is never floor.
func (b bitboard) first() int {
	for i, word := range b {
		if word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return 0
}

// all yields the cells in rising order. The cell yielded may be removed meanwhile.
func (b bitboard) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// three returns the bits of a cell and of the two after it.
func (b bitboard) three(cell int) uint64 {
	shift := cell & 63
	x := b[cell>>6] >> shift
	if shift > 61 {
		x |= b[cell>>6+1] << (64 - shift)
	}
	return x & 7
}
