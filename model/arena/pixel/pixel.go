// Package pixel is all that an arena agent knows of the game: two pictures
// come in and an action goes out. It holds no rules.
package pixel

import (
	"errors"
	"image"
	"strconv"
	"strings"
)

// Side is the width and height of a Frame in pixels.
const Side = 64

// Frame is a picture as row-major RGB bytes.
type Frame [Side * Side * 3]byte

// Image returns a copy of the frame for display.
func (f *Frame) Image() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, Side, Side))
	for i := range Side * Side {
		copy(img.Pix[4*i:], f[3*i:3*i+3])
		img.Pix[4*i+3] = 0xff
	}
	return img
}

// Observation is what a player sees before each action.
type Observation struct {
	Board Frame // the present position
	Goal  Frame // every crate at home, and no player
}

// Action is a move, numbered as in the protocol.
type Action uint8

// The four actions, and how many they are.
const (
	Up Action = iota
	Down
	Left
	Right
	Actions = 4
)

const letters = "UDLR"

// Letter is the action's letter in a replay.
func (a Action) Letter() byte { return letters[a] }

// ActionOf is the inverse of Letter. Any other letter gives no valid action.
func ActionOf(letter rune) Action { return Action(strings.IndexRune(letters, letter)) }

func (a Action) String() string {
	if a >= Actions {
		return "action " + strconv.Itoa(int(a))
	}
	return [...]string{"up", "down", "left", "right"}[a]
}

// Player plays one episode. It may take it that each action it returns is
// applied once before it is called again.
type Player func(*Observation) (Action, error)

// ErrForfeit, wrapped in a Player's error, fails the episode but not the game.
var ErrForfeit = errors.New("the episode is forfeit")
