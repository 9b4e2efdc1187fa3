package depth

import "math/bits"

const (
	// maxPositions is the most that a table can number.
	maxPositions = 1<<24 - 1
	firstSlots   = 1 << 10
)

// keys has a number for each bit. Those of a position's boxes, xored, are its hash.
var keys = func() (keys [maxCells]uint64) {
	for bit := range keys {
		keys[bit] = mix(uint64(bit + 1))
	}
	return keys
}()

func mix(x uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(x, golden)
	return (high ^ low) * golden
}

// table is an open-addressed index of positions. A slot holds a position's
// number from 1, under eight bits of its hash that spare most comparisons.
type table struct {
	slots []uint32
	shift uint
}

// reset empties the table, and gives it a number of slots that is a power of two.
func (t *table) reset(slots int) {
	if slots > cap(t.slots) {
		t.slots = make([]uint32, slots)
	}
	t.slots = t.slots[:slots]
	t.shift = uint(65 - bits.Len(uint(slots)))
	clear(t.slots)
}

func (t *table) home(hash uint64) (slot int, tag uint32) {
	return int(hash >> (t.shift & 63)), uint32(hash) &^ maxPositions
}

func (t *table) insert(hash uint64, position int) {
	slot, tag := t.home(hash)
	for t.slots[slot] != 0 {
		slot = (slot + 1) & (len(t.slots) - 1)
	}
	t.slots[slot] = tag | uint32(position+1)
}
