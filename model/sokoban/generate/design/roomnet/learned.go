package roomnet

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/style"
	"unmask/model/stats"
)

// Summary describes a level without giving it away.
type Summary struct {
	Width, Height, Boxes int
	Depth                int // 0 if the level was too large to search
	Walls, OnGoals       int
	style.Style
}

// Learned is what a model file keeps of its training levels, as Board.Compact gives them.
type Learned struct {
	Examples []Summary
	// Windows counts the 3×3 windows, each in one of its orientations.
	Windows map[string]int
	// Floor is the divergence from Patterns of growing samples of held-out levels, if there were any.
	Floor []stats.JSDPoint
	// Prints are the sorted fingerprints of each level and of its walls.
	Prints []uint32
}

// These keep a model file's header within its limit.
const (
	mostExamples     = 2000
	mostFingerprints = 400_000
)

// learned sums up examples, and keeps the fingerprints of what the model knew before.
func learned(examples []example, before Learned) Learned {
	l := Learned{Windows: map[string]int{}, Prints: slices.Clone(before.Prints)}
	every := (len(examples) + mostExamples - 1) / mostExamples
	for i := 0; i < len(examples); i += every {
		b := examples[i].board
		l.Examples = append(l.Examples, examples[i].Summary)
		for _, cell := range inner(b) {
			key := b.Around(cell).Key()
			l.Windows[key[len(key)-9:]]++
		}
	}
	l.remember(boardsOf(examples))
	return l
}

// floorOf measures held-out examples against those for training, in all orientations.
func floorOf(train, heldOut []example) []stats.JSDPoint {
	patterns := stats.Patterns{}
	for _, l := range train[:min(len(train), mostExamples)] {
		patterns.Add(Windows(l.board))
	}
	sizes := []int{1, 2, 4, 8, 16, 25, 50, 100, 250}
	sample := stats.NewDivergence(patterns, sizes...)
	for _, at := range diffusion.Stream(0, 0).Perm(len(heldOut))[:min(len(heldOut), slices.Max(sizes))] {
		sample.Add(Windows(heldOut[at].board))
	}
	return sample.Floor()
}

// Windows gives a board's 3×3 windows in all eight orientations.
func Windows(b sokoban.Board) iter.Seq[stats.Pattern] {
	var all []stats.Pattern
	for turn := range sokoban.Symmetries {
		turned := b.Transform(turn)
		all = slices.AppendSeq(all, stats.Windows(turned.Tiles, turned.Width))
	}
	return slices.Values(all)
}

// remember adds the fingerprints of levels.
func (l *Learned) remember(boards []sokoban.Board) {
	for _, b := range boards {
		if len(l.Prints) < mostFingerprints && b.Validate() == nil {
			l.Prints = append(l.Prints, LevelFingerprint(b), WallsFingerprint(b))
		}
	}
	slices.Sort(l.Prints)
	l.Prints = slices.Compact(l.Prints)
}

// Patterns counts the windows in all eight orientations.
func (l Learned) Patterns() stats.Patterns {
	patterns := stats.Patterns{}
	for symbols, n := range l.Windows {
		window, err := sokoban.FromRows([]string{symbols})
		if err != nil || window.Width != 9 {
			continue
		}
		window.Width, window.Height = 3, 3
		for pattern := range Windows(window) {
			patterns[pattern] += n
		}
	}
	return patterns
}

// Has reports whether a fingerprint is that of a training level.
func (l Learned) Has(fingerprint uint32) bool {
	_, found := slices.BinarySearch(l.Prints, fingerprint)
	return found
}

// LevelFingerprint is equal for levels that differ only by turning, mirroring and where the player stands.
func LevelFingerprint(b sokoban.Board) uint32 {
	b = b.Compact()
	b.Lift(b.Player())
	return crc32.ChecksumIEEE([]byte(b.Key()))
}

// WallsFingerprint is equal for levels with the same walls, however turned or mirrored.
func WallsFingerprint(b sokoban.Board) uint32 {
	b = b.Compact()
	b = b.With(sokoban.Floor, b.Cells(b.Open)...)
	return crc32.ChecksumIEEE([]byte(b.Key()))
}

// plain is Learned without its methods.
type plain Learned

// MarshalText gives JSON, in gzip and then base64.
func (l Learned) MarshalText() ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	err := json.NewEncoder(w).Encode(plain(l))
	err = errors.Join(err, w.Close())
	return base64.StdEncoding.AppendEncode(nil, packed.Bytes()), err
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *Learned) UnmarshalText(text []byte) error {
	const mostBytes = 32 << 20
	r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text)))
	if err != nil {
		return err
	}
	if err := json.NewDecoder(io.LimitReader(r, mostBytes)).Decode((*plain)(l)); err != nil {
		return err
	}
	for _, e := range l.Examples {
		fits := min(e.Width, e.Height) >= 3 && max(e.Width, e.Height) <= MaxSide
		if !fits || e.Boxes < 1 || e.Boxes > MaxBoxes || e.Depth < 0 || e.Check() != nil {
			return errors.New("it describes a training level that cannot be")
		}
	}
	return nil
}
