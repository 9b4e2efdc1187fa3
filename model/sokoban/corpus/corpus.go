// Package corpus loads, downloads and makes the sets of levels that models train on.
package corpus

import (
	"crypto/sha256"
	"fmt"

	"unmask/model/sokoban"
)

// Corpus is a set of boards of one size.
type Corpus struct {
	Width, Height int
	Train, Valid  []sokoban.Board // in file order; Valid is held out
	Hash          string          // a SHA-256 of the size and the tiles, in hex. It does not depend on how they were stored
	Description   string
	Warnings      []string
}

func (c *Corpus) hash() string {
	h := sha256.New()
	fmt.Fprintf(h, "%d %d %d %d\n", c.Width, c.Height, len(c.Train), len(c.Valid))
	tiles := make([]byte, c.Width*c.Height)
	for _, boards := range [][]sokoban.Board{c.Train, c.Valid} {
		for _, b := range boards {
			for cell, t := range b.Tiles {
				tiles[cell] = byte(t)
			}
			h.Write(tiles)
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}
