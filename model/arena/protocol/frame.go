package protocol

import (
	"errors"
	"slices"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
)

// The states of a game.
const (
	InProgress = "IN_PROGRESS"
	GameOver   = "GAME_OVER"
)

// Act asks for an action. A parallel game needs the episode as well.
type Act struct {
	Action  *int `json:"action"`
	Episode *int `json:"episode,omitempty"`
}

// Frame answers starting a game and acting in it. It has one of Serial and Parallel.
type Frame struct {
	ID    string `json:"session_id"`
	Game  string `json:"game"`
	State string `json:"state"`
	Last  *Last  `json:"last"`
	*Serial
	*Parallel
	Result *arena.Score `json:"result,omitempty"` // once the game is over
}

// Last is what the latest action did.
type Last struct {
	Action  pixel.Action `json:"action"`
	Moved   bool         `json:"moved"`
	Solved  bool         `json:"solved"`
	Done    bool         `json:"episode_done"`
	Episode int          `json:"episode"`
}

// Serial shows the one open episode.
type Serial struct {
	Episode     Episode   `json:"episode"`
	Observation *Pictures `json:"observation"` // nil once the game is over
}

// Parallel shows every open episode.
type Parallel struct {
	Episodes []Episode `json:"episodes"`
	Tier     Tier      `json:"tier"`
	Finished int       `json:"finished"`
	Acted    *int      `json:"acted_episode,omitempty"`
}

// Episode says how far an episode has come.
type Episode struct {
	Index       int       `json:"index"`
	Of          int       `json:"of"`
	Steps       int       `json:"steps_used"`
	MaxSteps    int       `json:"max_steps"`
	Observation *Pictures `json:"observation,omitempty"` // in a parallel game
}

// Tier is the run of levels in play.
type Tier struct {
	Index int    `json:"index"`
	Of    int    `json:"of"`
	Range [2]int `json:"range"`
}

// Pictures is an observation as it travels.
type Pictures struct {
	Board    []byte `json:"obs"`
	Goal     []byte `json:"goal"`
	Shape    []int  `json:"shape"`
	Type     string `json:"dtype"`
	Encoding string `json:"encoding"`
}

var shape = []int{pixel.Side, pixel.Side, 3}

// Pack prepares an observation for sending.
func Pack(o *pixel.Observation) *Pictures {
	return &Pictures{o.Board[:], o.Goal[:], shape, "uint8", "base64-raw"}
}

// Unpack checks a received frame of a serial game.
func (s *Serial) Unpack() (Episode, *pixel.Observation, error) {
	const size = len(pixel.Frame{})
	if s == nil || s.Observation == nil || len(s.Observation.Board) != size || len(s.Observation.Goal) != size || !slices.Equal(s.Observation.Shape, shape) {
		return Episode{}, nil, errors.New("the server did not send an episode with two 64×64 RGB pictures")
	}
	return s.Episode, &pixel.Observation{Board: pixel.Frame(s.Observation.Board), Goal: pixel.Frame(s.Observation.Goal)}, nil
}
