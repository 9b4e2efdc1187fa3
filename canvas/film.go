package canvas

import (
	"time"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/sample"
)

// Film is a sequence of pictures of one size, made on demand.
type Film struct {
	Frames int
	Frame  func(i int) Picture
	Delay  time.Duration // between two frames
}

// Playthrough films moves, in LURD notation, played from start.
func Playthrough(start Scene, moves string) Film {
	return Film{Frames: len(moves) + 1, Delay: 110 * time.Millisecond, Frame: func(i int) Picture {
		scene := start
		if i > 0 {
			// After an illegal move the film rests on the position before it.
			scene.Board, _, _ = start.Board.Replay(moves[:i])
			scene.Facing = moves[i-1]
		}
		return scene
	}}
}

// Finished is a generated board, with the place of any wall that repair removed.
// With tint, it shows how unsure the model was of each cell.
func Finished(s sample.Sample, tint bool) Scene {
	scene := Scene{Board: s.Board}.With(MarkRemoved, s.Removed...)
	if tint && s.Trace != nil {
		scene.Confidence = s.Certainty()
	}
	return scene
}

// Unmasking films the drawing of a board, step by step, and then its repair or its deepening.
func Unmasking(s sample.Sample, tint bool) Film {
	scene := func(b sokoban.Board, certainty []float32) Scene {
		if !tint {
			certainty = nil
		}
		return Scene{Board: b, Confidence: certainty}
	}
	if n := len(s.Film); n > 0 {
		delay := min(max(5*time.Second/time.Duration(n+1), 70*time.Millisecond), 300*time.Millisecond)
		return Film{Frames: n, Delay: delay, Frame: func(i int) Picture {
			frame := s.Film[min(i, n-1)]
			return scene(frame.Board, frame.Certainty)
		}}
	}
	last := s.Steps() + min(len(s.Removed), 1)
	delay := max(50*time.Millisecond, 2*time.Second/time.Duration(last+3))
	return Film{Frames: last + 1, Delay: delay, Frame: func(i int) Picture {
		switch {
		case i >= last:
			return Finished(s, tint)
		case i == s.Steps():
			return scene(s.Frame(i)).With(MarkFix, s.Removed...)
		}
		return scene(s.Frame(i))
	}}
}
