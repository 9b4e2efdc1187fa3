package sokoban

import (
	"iter"
	"slices"
)

// Push takes a box from one cell to the next.
type Push struct{ From, To int }

// Path lists the cells that the player stands on in a legal game: before each move, and after the last.
func (b Board) Path(moves string) []int {
	path := append(make([]int, 0, len(moves)+1), b.Player())
	for i, letter := range []byte(moves) {
		d, _ := DirectionOf(letter)
		path = append(path, b.Neighbour(path[i], d))
	}
	return path
}

// BeforePushes yields, for each push of a legal game, its index in moves and the position before it.
// The positions share one board, which changes between them.
func (b Board) BeforePushes(moves string) iter.Seq2[int, Board] {
	return func(yield func(int, Board) bool) {
		position, player := b.Clone(), b.Player()
		for i, letter := range []byte(moves) {
			d, _ := DirectionOf(letter)
			if position.Tiles[b.Neighbour(player, d)].HasBox() && !yield(i, position) {
				return
			}
			player, _ = position.Step(player, d)
		}
	}
}

// Pushes lists the pushes of a legal game.
func (b Board) Pushes(moves string) (pushes []Push) {
	path := b.Path(moves)
	for i := range b.BeforePushes(moves) {
		pushes = append(pushes, Push{path[i+1], 2*path[i+1] - path[i]})
	}
	return pushes
}

// Spell writes pushes out as moves, with a shortest walk before each. If a push cannot be made, the moves mean nothing.
func (b Board) Spell(pushes []Push) string {
	b = b.Clone()
	player := b.Player()
	var moves []byte
	for _, p := range pushes {
		d := Left
		for b.Neighbour(p.From, d) != p.To {
			d++
		}
		behind := b.Neighbour(p.From, d.Opposite())
		walk, _ := b.Walk(player, behind)
		moves = append(append(moves, walk...), d.Letter(true))
		b.Lift(player)
		player, _ = b.Step(behind, d)
	}
	return string(moves)
}

// Walk returns a shortest way from one cell to another that pushes nothing.
func (b Board) Walk(from, to int) (moves string, ok bool) {
	if from == to {
		return "", true
	}
	entered := make([]byte, len(b.Tiles)) // for each cell reached, the letter of the move into it
	queue := append(make([]int, 0, 128), from)
	for i := 0; i < len(queue) && entered[to] == 0; i++ {
		for d := range Direction(4) {
			if next := b.Neighbour(queue[i], d); b.Free(next) && next != from && entered[next] == 0 {
				entered[next] = d.Letter(false)
				queue = append(queue, next)
			}
		}
	}
	if entered[to] == 0 {
		return "", false
	}
	var letters []byte
	for cell := to; cell != from; {
		letters = append(letters, entered[cell])
		d, _ := DirectionOf(entered[cell])
		cell = b.Neighbour(cell, d.Opposite())
	}
	slices.Reverse(letters)
	return string(letters), true
}
