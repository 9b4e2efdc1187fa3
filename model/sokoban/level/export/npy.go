package export

import (
	"bufio"
	"fmt"
	"image"
	"io"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// writeArray writes version 1.0 of NumPy's format: a byte for each tile, with the boards
// padded with wall, on the right and below, to the size of the largest.
func writeArray(w io.Writer, p *level.Pack) error {
	width, height := p.Largest()
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d, %d), }", len(p.Levels), height, width)
	out := bufio.NewWriter(w) // Flush reports any failure
	// The mark, the version, and the length of a header that lets the data start at byte 128.
	fmt.Fprintf(out, "\x93NUMPY\x01\x00\x76\x00%-117s\n", header)
	for _, l := range p.Levels {
		_, _ = out.WriteString(string(l.Board.Crop(image.Rect(0, 0, width, height), sokoban.Wall).Tiles))
	}
	return out.Flush()
}
