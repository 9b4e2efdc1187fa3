package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/arena/protocol"
)

const closeTimeout = 20 * time.Second

// Play opens a scorecard, plays its game with a new player for each episode,
// and closes the card whatever happens. It calls ended after each episode.
// The score is zero if the server gave none.
func (c *Client) Play(ctx context.Context, newPlayer func() pixel.Player, ended func(arena.Result)) (score arena.Score, err error) {
	// Once the server has opened a card, only its reply lets us close it. So that request outlasts ctx.
	opening, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, cancel) })
	defer stop()
	var opened protocol.Opened
	if err := c.call(opening, http.MethodPost, nil, &opened, "scorecards"); err != nil {
		return score, fmt.Errorf("cannot open a scorecard: %w", err)
	}
	result, playErr := c.playGame(ctx, opened.ID, newPlayer, ended)
	closing, done := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer done()
	if score, err = c.closeCard(closing, opened.ID, result); err == nil {
		return score, playErr
	}
	err = fmt.Errorf("cannot close scorecard %s: %w", printable(opened.ID), err)
	if playErr != nil {
		err = fmt.Errorf("%s, after: %s", err.Error(), playErr.Error()) // never mistaken for a clean stop
	}
	return score, err
}

func (c *Client) playGame(ctx context.Context, card string, newPlayer func() pixel.Player, ended func(arena.Result)) (*arena.Score, error) {
	var frame protocol.Frame
	if err := c.call(ctx, http.MethodPost, nil, &frame, "scorecards", card, "games", protocol.Standard, "start"); err != nil {
		return nil, fmt.Errorf("cannot start the game: %w", err)
	}
	var player pixel.Player
	for id, playing := frame.ID, 0; frame.State != protocol.GameOver; {
		episode, observation, err := frame.Unpack()
		if err != nil {
			return nil, err
		}
		// The frame, not our count, says where we are: a retried action may have been applied twice.
		if player == nil || episode.Index != playing {
			player = newPlayer()
			playing = episode.Index
		}
		// Even a forfeit ends the game, since the protocol cannot resign one episode.
		action, err := player(observation)
		frame = protocol.Frame{}
		if err == nil {
			err = c.call(ctx, http.MethodPost, protocol.Act{Action: new(int(action))}, &frame, "sessions", id, "act")
		}
		switch {
		case refused(err, http.StatusConflict):
			return nil, nil // the last action arrived, but its reply did not
		case err != nil:
			return nil, fmt.Errorf("level %d: %w", playing+1, err)
		case frame.Last != nil && frame.Last.Done:
			ended(arena.Result{Index: playing, Solved: frame.Last.Solved, Steps: episode.Steps + 1})
		}
	}
	return frame.Result, nil
}

// closeCard closes a scorecard. If an earlier try did so and its reply was
// lost, the score is that of the closed card, or else the game's own result.
func (c *Client) closeCard(ctx context.Context, id string, result *arena.Score) (arena.Score, error) {
	var card protocol.Scorecard
	err := c.call(ctx, http.MethodPost, nil, &card, "scorecards", id, "close")
	if refused(err, http.StatusNotFound) {
		if c.call(ctx, http.MethodGet, nil, &card, "scorecards", id) == nil && card.Open != nil && !*card.Open {
			err = nil
		} else if result != nil {
			return *result, fmt.Errorf("the server no longer has it, and may not have ranked it: %w", err)
		}
	}
	game, ok := card.Games[protocol.Standard]
	if err != nil || !ok {
		return arena.Score{}, cmp.Or(err, errors.New("the server sent no score"))
	}
	return game.Score, nil
}

func refused(err error, status int) bool {
	r, ok := errors.AsType[*protocol.Refusal](err)
	return ok && r.Status == status
}
