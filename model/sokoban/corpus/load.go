package corpus

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"unmask/model/sokoban"
)

// Load reads a corpus from a zip, a folder or a file.
func Load(ctx context.Context, path string) (*Corpus, error) {
	src, err := openSource(path)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	c := &Corpus{Width: boxobanSide, Height: boxobanSide}
	var buf bytes.Buffer
	for i, files := range [][]file{src.train, src.valid} {
		tiles := make([]sokoban.Tile, 0, totalSize(files)*100/114)
		for _, f := range files {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if err := src.read(f, &buf); err != nil {
				return nil, err
			}
			var ok bool
			if tiles, ok = appendBoxoban(tiles, buf.Bytes()); !ok {
				return nil, fmt.Errorf("%s is not in Boxoban's format", f.name)
			}
		}
		*[]*[]sokoban.Tile{&c.Train, &c.Valid}[i] = tiles
	}
	if len(c.Train) == 0 {
		return nil, fmt.Errorf("%s holds no levels", path)
	}
	if len(c.Valid) == 0 {
		cut := len(c.Train) - c.NumTrain()/10*100
		c.Train, c.Valid = c.Train[:cut:cut], c.Train[cut:]
	}
	c.Hash = c.hash()
	c.Description = fmt.Sprintf("%s: %d training and %d held-out levels, %d×%d", filepath.Base(path), c.NumTrain(), c.NumValid(), c.Width, c.Height)
	return c, nil
}
