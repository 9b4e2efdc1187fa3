package arena

import (
	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
)

const tileSide = pixel.Side / Size

// The benchmark's art. A space shows the chequered floor.
var (
	floorInks = [2][3]byte{{222, 214, 186}, {212, 204, 176}}
	inks      = map[byte][3]byte{
		'm': {64, 56, 48},   // mortar
		'w': {94, 84, 74},   // wall
		'g': {196, 60, 60},  // goal
		'e': {120, 80, 30},  // a crate's edge
		'c': {176, 122, 54}, // crate
		'h': {206, 160, 70}, // crate at home
		'p': {48, 108, 188}, // player
	}
	playerArt = [tileSide]string{1: "  pppp", " pppppp", " pppppp", " pppppp", " pppppp", "  pppp"}
	tileArt   = [sokoban.Masked][tileSide]string{
		sokoban.Wall:         {"mmmmmmmm", "mwwwwwwm", "mwwwwwwm", "mwwwwwwm", "mwwwwwwm", "mwwwwwwm", "mwwwwwwm", "mmmmmmmm"},
		sokoban.Goal:         {2: "  gggg", "  g  g", "  g  g", "  gggg"},
		sokoban.Box:          {1: " eeeeee", " ecccce", " ecccce", " ecccce", " ecccce", " eeeeee"},
		sokoban.BoxOnGoal:    {1: " eeeeee", " ehhhhe", " ehhhhe", " ehhhhe", " ehhhhe", " eeeeee"},
		sokoban.Player:       playerArt,
		sokoban.PlayerOnGoal: playerArt, // the player hides the goal
	}
)

// sprites holds the pixel rows of each tile on each shade of floor.
var sprites = func() (s [sokoban.Masked][len(floorInks)][tileSide][3 * tileSide]byte) {
	for tile, art := range tileArt {
		for shade, floor := range floorInks {
			for y, row := range art {
				for x := range tileSide {
					ink := floor
					if x < len(row) && row[x] != ' ' {
						ink = inks[row[x]]
					}
					copy(s[tile][shade][y][3*x:], ink[:])
				}
			}
		}
	}
	return s
}()

func render(f *pixel.Frame, b sokoban.Board) {
	for cell, tile := range b.Tiles {
		row, col := cell/Size, cell%Size
		sprite := &sprites[tile][(row+col)%2]
		for y := range sprite {
			copy(f[3*((row*tileSide+y)*pixel.Side+col*tileSide):], sprite[y][:])
		}
	}
}

func (p position) observe(o *pixel.Observation) {
	render(&o.Board, p.board())
	solved := position{floor: p.floor, goals: p.goals, crates: p.goals} // with no player
	render(&o.Goal, solved.board())
}
