package arena

import (
	"fmt"
	"hash/crc32"
	"testing"
)

// A run resumes, and the shipped weights can be made again, only while lessons stay as they are.
func TestLessonsAreFrozen(t *testing.T) {
	examples, walks := Lesson("1", 0, 0, 200, 20)
	for _, walk := range walks {
		examples = append(examples, walk.Positions[:]...)
	}
	sum := crc32.NewIEEE()
	for _, e := range examples {
		fmt.Fprint(sum, e.at.board(), e.Moves, e.Best)
	}
	if got := sum.Sum32(); got != 0x600fea7 {
		t.Errorf("checksum %#x", got)
	}
}
