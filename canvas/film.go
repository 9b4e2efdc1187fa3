package canvas

import "time"

// Film is a sequence of pictures of one size, made on demand.
type Film struct {
	Frames int
	Frame  func(i int) Picture
	Delay  time.Duration // between two frames
}

// Slides films pictures of one size, in about five seconds if they are many.
func Slides[P Picture](pictures []P) Film {
	delay := min(max(5*time.Second/time.Duration(len(pictures)+1), 70*time.Millisecond), 300*time.Millisecond)
	return Film{Frames: len(pictures), Delay: delay, Frame: func(i int) Picture { return pictures[min(i, len(pictures)-1)] }}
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
