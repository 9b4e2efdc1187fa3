package metrics

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"flag"
	"io"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"unmask/model/files/safefile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/stats"
)

var rebuild = flag.String("rebuild", "", "compute assets/boxoban.stats again from the Boxoban levels at this `path`")

const (
	boxobanName   = "Boxoban"
	boxobanSolved = 5000
)

func TestRebuild(t *testing.T) {
	if *rebuild == "" {
		t.Skip("rewrites the embedded statistics; give -rebuild PATH")
	}
	c, err := corpus.Load(t.Context(), *rebuild)
	if err != nil {
		t.Fatal(err)
	}
	r := &Reference{Name: boxobanName}
	if err := r.measure(t.Context(), c, boxobanSolved, len(c.Valid), 0); err != nil {
		t.Fatal(err)
	}
	if err := safefile.Write("../../../assets/boxoban.stats", r.write); err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// The values were measured apart from this code.
func TestEmbeddedCheckValues(t *testing.T) {
	r := Boxoban()
	if r.Train != 450_000 || r.HeldOut != 50_000 || len(r.Patterns) != 264_981 || r.Patterns.Total() != 450_000*64 {
		t.Errorf("%d + %d levels, %d patterns in %d windows", r.Train, r.HeldOut, len(r.Patterns), r.Patterns.Total())
	}
	near(t, "mean walls", r.Walls.Mean().Value, 68.6014, 0.00005)
	near(t, "mean pushes", r.Pushes.Mean().Value, 16.2, 0.05)
	near(t, "levels solved", float64(r.Pushes.Total()), boxobanSolved, 0)
	near(t, "median distance", r.Nearest.Quantile(0.5), 12, 0)
	near(t, "held-out copies", stats.Find(r.Measures(), "training_copies").Value, 0.0004, 0.00005)
	for n, want := range map[int]float64{
		250: .215441, 500: .167916, 1000: .126908, 2000: .092620, 5000: .058924, 10_000: .040502, 20_000: .027061, 50_000: .015603,
	} {
		near(t, "the floor", r.Floor(n), want, 5e-7)
	}
	for p := range r.Patterns {
		for ; p != 0; p >>= 6 {
			if tile := sokoban.Tile(p & 63); tile > sokoban.Goal {
				t.Fatalf("the corpus has a %c", tile.Symbol())
			}
		}
	}
	if !math.IsNaN(r.Floor(0)) || !math.IsNaN(r.Floor(50_001)) {
		t.Error("there is a floor where there are no held-out levels")
	}
}

const boxobanZip = "../../../../shared/data/boxoban-medium.zip"

var loadBoxoban = sync.OnceValues(func() (*corpus.Corpus, error) { return corpus.Load(context.Background(), boxobanZip) })

func boxoban(t testing.TB) *corpus.Corpus {
	t.Helper()
	if _, err := os.Stat(boxobanZip); err != nil {
		t.Skip("needs the Boxoban levels in ../shared")
	}
	c, err := loadBoxoban()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEmbeddedStatisticsAreTheCorpus(t *testing.T) {
	c, embedded := boxoban(t), Boxoban()
	r := new(Reference)
	if err := r.measure(t.Context(), c, boxobanSolved, 0, 0); err != nil {
		t.Fatal(err)
	}
	if r.Hash != embedded.Hash || !maps.Equal(r.Patterns, embedded.Patterns) || !maps.Equal(r.Walls, embedded.Walls) || !maps.Equal(r.Pushes, embedded.Pushes) {
		t.Error("the embedded statistics differ from the corpus's")
	}
	if !maps.Equal(r.Effort, embedded.Effort) {
		t.Error("the solver's effort has changed: rebuild the statistics as Boxoban's comment says")
	}
	for i := range len(c.Train) {
		if n := c.Train[i].Count(); n.Players != 1 || n.Boxes != 4 || n.Goals != 4 {
			t.Fatalf("level %d has %+v", i, n)
		}
	}
}

func heldOut(c *corpus.Corpus, n int, s sokoban.Symmetry) []sokoban.Board {
	boards := make([]sokoban.Board, n)
	for i := range boards {
		boards[i] = c.Valid[i].Transform(s)
	}
	return boards
}

func TestInterpolatedFloorIsClose(t *testing.T) {
	c, r := boxoban(t), Boxoban()
	for _, n := range []int{155, 1234, 10_500} {
		exact := r.jsd(heldOut(c, n, sokoban.Identity))
		near(t, "the floor", r.Floor(n), exact, 0.005*exact)
	}
}

func TestTheCorpusIsNotSymmetric(t *testing.T) {
	r := Boxoban()
	if ratio := r.jsd(heldOut(boxoban(t), 50_000, sokoban.RotateHalf)) / r.Floor(50_000); ratio < 1.8 {
		t.Errorf("turned levels are only %.2f times the floor", ratio)
	}
}

func TestStoredReferenceReadsBack(t *testing.T) {
	var packed bytes.Buffer
	want, err := NewReference(t.Context(), smallCorpus(), 1)
	if err == nil {
		err = want.write(&packed)
	}
	if err != nil {
		t.Fatal(err)
	}
	want.neighbours, want.levels = nil, nil
	if got, err := readReference(&packed); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

// smallCorpus has two training levels and two held out, of which one is a copy
// but for the player.
func smallCorpus() *corpus.Corpus {
	parse := func(boards ...string) (all []sokoban.Board) {
		for _, b := range boards {
			all = append(all, sokoban.MustParse(b))
		}
		return all
	}
	return &corpus.Corpus{
		Width: 7, Height: 3, Hash: "small",
		Train: parse("#######\n#@ $ .#\n#######", "#######\n#.$@###\n#######"),
		Valid: parse("#######\n# @$ .#\n#######", "#######\n#@$. ##\n#######"),
	}
}

// write is the inverse of readReference.
func (r *Reference) write(w io.Writer) error {
	s := stored{Reference: *r}
	s.Patterns = nil
	var previous stats.Pattern
	for _, p := range slices.Sorted(maps.Keys(r.Patterns)) {
		s.Gaps, s.Counts = append(s.Gaps, p-previous), append(s.Counts, r.Patterns[p])
		previous = p
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // the level is valid
	return errors.Join(gob.NewEncoder(packed).Encode(s), packed.Close())
}
