package canvas

import "time"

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
