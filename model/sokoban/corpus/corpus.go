// Package corpus loads, downloads and makes the sets of levels that models train on.
package corpus

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"unmask/model/sokoban"
)

// Corpus is a set of boards of one size, stored one after another.
type Corpus struct {
	Width, Height int
	// Train and Valid (held out) hold Width×Height tiles for each board, in file order.
	Train, Valid []sokoban.Tile
	// Hash is a SHA-256 of the size and the tiles, in hex. It does not depend on how they were stored.
	Hash        string
	Description string
	Warnings    []string
}

// NumTrain is the number of training boards.
func (c *Corpus) NumTrain() int { return len(c.Train) / (c.Width * c.Height) }

// NumValid is the number of held-out boards.
func (c *Corpus) NumValid() int { return len(c.Valid) / (c.Width * c.Height) }

// TrainBoard returns training board i, which shares the corpus's memory.
func (c *Corpus) TrainBoard(i int) sokoban.Board { return c.board(c.Train, i) }

// ValidBoard returns held-out board i, which shares the corpus's memory.
func (c *Corpus) ValidBoard(i int) sokoban.Board { return c.board(c.Valid, i) }

func (c *Corpus) board(tiles []sokoban.Tile, i int) sokoban.Board {
	n := c.Width * c.Height
	return sokoban.Board{Width: c.Width, Height: c.Height, Tiles: tiles[i*n : (i+1)*n : (i+1)*n]}
}

func (c *Corpus) hash() string {
	h := sha256.New()
	fmt.Fprintf(h, "%d %d %d %d\n", c.Width, c.Height, c.NumTrain(), c.NumValid())
	for _, part := range [][]sokoban.Tile{c.Train, c.Valid} {
		for tiles := range slices.Chunk(part, 1<<14) {
			h.Write([]byte(string(tiles)))
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}
