package maze

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// movingAIHeader starts a map of Sturtevant's pathfinding benchmarks.
var movingAIHeader = regexp.MustCompile(`(?i)^\s*type +\S+\s+(?:height +(\d+)\s+width +(\d+)|width +(\d+)\s+height +(\d+))\s+map[ \t]*\n`)

// readMovingAI reads such a map, given the match of its header. G and S are
// ground and swamp there, and water cannot be entered from either.
func (e *Entry) readMovingAI(header []string, text string) error {
	e.Height, _ = strconv.Atoi(header[1] + header[4]) // too many digits give the largest int
	e.Width, _ = strconv.Atoi(header[2] + header[3])
	if err := checkSize(e.Width, e.Height); err != nil {
		return err
	}
	y := 0
	for row := range strings.FieldsSeq(text[len(header[0]):]) {
		y++
		if y > e.Height {
			break
		}
		if unknown := strings.Trim(row, ".GS@OTW"); unknown != "" {
			return fmt.Errorf("%q in row %d of the map is not one of . G S @ O T W", []rune(unknown)[0], y)
		}
		if len(row) != e.Width {
			return fmt.Errorf("row %d of the map has %d cells, and its header says %d", y, len(row), e.Width)
		}
		for _, symbol := range row {
			e.Walls = append(e.Walls, strings.ContainsRune("@OTW", symbol))
		}
	}
	if y != e.Height {
		return fmt.Errorf("the map does not have the %d rows that its header says", e.Height)
	}
	return e.chooseEnds()
}
