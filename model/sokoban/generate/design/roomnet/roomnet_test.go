package roomnet

import (
	"encoding/json"
	"maps"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/style"
	"unmask/model/stats"
)

func TestADrawnRoomKeepsItsCellsItsTurnAndItsGoals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(7, MaxSide).Draw(t, "side")
		condition := Condition{
			Boxes:     4 * rapid.IntRange(1, 3).Draw(t, "fours"),
			Transform: rapid.SampledFrom([]sokoban.Symmetry{sokoban.Identity, sokoban.FlipVertical, sokoban.RotateHalf, sokoban.RotateRight}).Draw(t, "turn"),
			KeepWalls: rapid.Bool().Draw(t, "keep"),
		}
		room := Blank(side, side)
		given := condition.Transform.Orbit(room, side+1)
		for _, cell := range given {
			room.Tiles[cell] = sokoban.Wall
		}
		before := room.Count()
		var d Drafter
		reveals := d.Draw(room, condition, Sampling{Temperature: 1, Steps: 5}, diffusion.Stream(rapid.Uint64().Draw(t, "seed"), 0))
		after := room.Count()
		if d.Err != nil || after.Masked > 0 || len(reveals) != before.Masked || !room.Transform(condition.Transform).Equal(room) || room.Tiles[given[0]] != sokoban.Wall {
			t.Fatalf("%d reveals and %v:\n%s", len(reveals), d.Err, room)
		}
		// A goal on the axis or in the middle may leave a rest that no set of mirrored cells can take.
		evenly := condition.Transform == sokoban.Identity || side%2 == 0
		if evenly && (after.Goals != condition.Boxes || condition.KeepWalls && after.Walls != before.Walls) {
			t.Fatalf("not %+v:\n%s", condition, room)
		}
	})
}

func TestWhatWasLearnedSurvivesTheFileAndCountsEveryWindow(t *testing.T) {
	b := sokoban.MustParse("######\n#@$ .#\n#  ###\n######")
	saved := learned([]example{{b, Summary{Width: 6, Height: 4, Boxes: 1, Depth: 1, Style: style.Of(b)}}}, Learned{Prints: []uint32{7}})
	text, err := json.Marshal(saved)
	var read Learned
	if err != nil || json.Unmarshal(text, &read) != nil || !reflect.DeepEqual(read, saved) {
		t.Fatalf("%+v came back as %+v, %v", saved, read, err)
	}
	want := stats.Patterns{}
	for turn := range sokoban.Symmetries {
		turned := b.Transform(turn)
		want.Add(stats.Windows(turned.Tiles, turned.Width))
	}
	if got := read.Patterns(); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	refurnished := sokoban.MustParse("######\n#. $@#\n#  ###\n######").Transform(sokoban.RotateLeft)
	if !read.Has(7) || !read.Has(LevelFingerprint(b.Transform(sokoban.FlipVertical))) || !read.Has(WallsFingerprint(refurnished)) || read.Has(LevelFingerprint(refurnished)) {
		t.Errorf("the fingerprints are %v", read.Prints)
	}
}
