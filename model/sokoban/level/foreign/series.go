package foreign

import (
	"regexp"
	"slices"
	"strconv"

	"unmask/model/sokoban/level/internal/xsb"
)

// seriesAbove finds text that recurs above every board and not under the last, and so
// must head the boards. It gives the index at which that starts in each gap, or nil.
func seriesAbove(gaps [][]xsb.Line) []int {
	if len(gaps) < 3 {
		return nil
	}
	if starts := counting(gaps); starts != nil {
		return starts
	}
	return repeating(gaps)
}

var firstNumber = regexp.MustCompile(`^(\D{0,20})(\d{1,7})\b`)

// counting finds lines such as "Level 1", "Level 2" and so on.
func counting(gaps [][]xsb.Line) (starts []int) {
	find := func(gap []xsb.Line, prefix string, n int) int {
		return slices.IndexFunc(gap, func(l xsb.Line) bool {
			p, m := numberOf(l)
			return m >= 0 && p == prefix && (m == n || n < 0)
		})
	}
	const mostTried = 20
	for _, second := range gaps[1][max(0, len(gaps[1])-mostTried):] {
		prefix, n := numberOf(second)
		key := keyOf(second)
		isField := key != "" && !slices.Contains(titleKeys, key)
		if n < 1 || isField || find(gaps[len(gaps)-1], prefix, -1) >= 0 {
			continue
		}
		starts = nil
		for i, gap := range gaps[:len(gaps)-1] {
			at := find(gap, prefix, n-1+i)
			if at < 0 {
				break
			}
			starts = append(starts, at)
		}
		if len(starts) == len(gaps)-1 {
			return starts
		}
	}
	return nil
}

// numberOf cuts a line at its first number, which is -1 if it has none.
func numberOf(l xsb.Line) (prefix string, n int) {
	m := firstNumber.FindStringSubmatch(l.Text)
	if m == nil || l.Literal {
		return "", -1
	}
	n, _ = strconv.Atoi(m[2]) // seven digits always fit
	return m[1], n
}

// repeating finds the same few kinds of line, such as a title and a note, in a file that ends with a board.
func repeating(gaps [][]xsb.Line) (starts []int) {
	kinds, _ := kindsOf(gaps[1])
	if len(gaps) < 4 || len(kinds) < 2 || !firstLine(gaps[len(gaps)-1]).Blank() {
		return nil
	}
	for i, gap := range gaps[:len(gaps)-1] {
		own, at := kindsOf(gap)
		header := len(own) - len(kinds)
		if header < 0 || header > 0 && i > 0 || !slices.Equal(own[header:], kinds) {
			return nil
		}
		if i > 0 && touchedBoard(gap, at[0]) == previousBoard {
			return nil // a note, which the last board merely lacks
		}
		if first := gap[at[header]]; !isTitle(first) && keyOf(first) != "title" {
			return nil
		}
		starts = append(starts, at[header])
	}
	return starts
}

// kindsOf describes the lines of a gap that have text, and gives their indices.
func kindsOf(gap []xsb.Line) (kinds [][2]bool, at []int) {
	for i, l := range gap {
		if !isBreak(l) {
			kinds = append(kinds, [2]bool{l.Free(), l.Remark()})
			at = append(at, i)
		}
	}
	return kinds, at
}
