package foreign

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"unmask/model/sokoban"
)

// The npy libraries that were tried panic on a damaged header, and allocate whatever it claims.
var arrayHeader = regexp.MustCompile(`(?s)^.{9,12}?\{'descr': '([<>|])([iuf])([1248])', 'fortran_order': (True|False), 'shape': \(([\d, ]*)\),? ?\} *\n`)

// tokens is the legend of Unmask's arrays: each tile is its number.
var tokens = legendOf("tokens", "0", "1", "2", "3", "4", "5", "6", "7")

// array is a NumPy array of boards.
type array struct {
	data                  []byte
	size                  int // of a number, in bytes
	bigEndian, float      bool
	fortran, flat         bool
	boards, height, width int
}

// Array reads a .npy file. The tiles are Unmask's
// numbers, unless gym-sokoban's make more boards well formed.
func (o Options) Array(data []byte) (*File, error) {
	a, err := parseArray(data)
	if err != nil {
		return nil, err
	}
	f := &File{Unlike: "it is an array"}
	if o.Legend == nil {
		well := func(g *Legend) int { return count(sample(Options{Legend: g}.boards(g, a.records)), wellFormed) }
		o.Legend = tokens
		if well(gym) > well(tokens) {
			o.Legend = gym
			f.Notices = append(f.Notices, gym.notice())
		}
	}
	return o.withBoards(f, a.records)
}

func parseArray(data []byte) (a array, err error) {
	m := arrayHeader.FindStringSubmatch(string(data[:min(len(data), 1024)]))
	if m == nil || m[2] == "f" && m[3] < "4" {
		return a, errors.New("this NumPy array is damaged, or holds neither integers nor 32- or 64-bit floats")
	}
	a = array{data: data[len(m[0]):], size: int(m[3][0] - '0'), bigEndian: m[1] == ">", float: m[2] == "f", fortran: m[4] == "True"}
	var shape []int
	for field := range strings.FieldsSeq(strings.ReplaceAll(m[5], ",", " ")) {
		n, _ := strconv.Atoi(field) // too large a number gives the largest
		shape = append(shape, n)
	}
	if len(shape) == 4 && shape[1] == 1 { // one channel, as PyTorch has images
		shape = slices.Delete(shape, 1, 2)
	}
	switch len(shape) {
	case 3:
		a.boards, a.height, a.width = shape[0], shape[1], shape[2]
	case 2:
		a.boards, a.height, a.width = 1, shape[0], shape[1]
		// Rows of 36, 49, 64… numbers are flattened boards. One board of such a width needs the shape (1, height, width).
		if side := int(math.Sqrt(float64(a.width))); side >= 6 && side*side == a.width {
			a.boards, a.height, a.width = shape[0], side, side
			a.flat = true
		}
	}
	switch {
	case min(a.height, a.width) < 1 || max(a.height, a.width) > sokoban.MaxSide:
		return a, fmt.Errorf("the array's shape is (%s), and boards need (boards, height, width), with sides up to %d", m[5], sokoban.MaxSide)
	case a.boards > len(a.data)/(a.height*a.width*a.size):
		return a, errors.New("the array is cut short")
	}
	return a, nil
}

// at is a cell of a board.
func (a array) at(board, y, x int) float64 {
	i := (board*a.height+y)*a.width + x
	if a.fortran && a.flat {
		i = (y*a.width+x)*a.boards + board
	} else if a.fortran {
		i = (x*a.height+y)*a.boards + board
	}
	var bits uint64
	for n, b := range a.data[i*a.size : (i+1)*a.size] {
		if a.bigEndian {
			n = a.size - 1 - n
		}
		bits |= uint64(b) << (8 * n)
	}
	switch {
	case !a.float:
		return float64(bits)
	case a.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// records draws each board in digits. Its line is its place in the array, from 1.
func (a array) records(yield func(Record) bool) {
	row := make([]byte, a.width)
	for board := range a.boards {
		r := Record{Line: board + 1}
		for y := range a.height {
			for x := range row {
				v := a.at(board, y, x)
				if v != math.Trunc(v) || v < 0 || v > 9 {
					r.Err = fmt.Errorf("row %d of the board has a number that is not a whole one from 0 to 9", y+1)
				}
				row[x] = '0' + byte(v)
			}
			r.Rows = append(r.Rows, string(row))
		}
		if !yield(r) {
			return
		}
	}
}
