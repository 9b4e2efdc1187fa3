package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"unicode"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/arena/protocol"
)

// Whole games against a real server are tested in app/internal/server.

// A script stands in for the network. It answers by the last part of the path.
type script func(route string) (status int, body string)

func (s script) RoundTrip(r *http.Request) (*http.Response, error) {
	status, body := s(r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:])
	if status == 0 {
		return nil, errors.New("the line is down")
	}
	header := http.Header{}
	if strings.Contains(body, "tomorrow") {
		header.Set("Retry-After", "86400")
	}
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func scripted(s script) *Client {
	c, _ := New("http://127.0.0.1", "key")
	c.http.Transport, c.pause = s, 0
	return c
}

func TestWhatIsRetried(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		tries  int
	}{
		{0, "", attempts},
		{502, "<html>", attempts},
		{429, `{"detail": "slow down"}`, attempts},
		{429, `{"detail": "tomorrow"}`, 1},
		{401, `{"detail": "two\nlines \u001b[2J"}`, 1},
		{422, `{"detail": [{"msg": "a list"}]}`, 1},
		{200, "<html>", 1},
	} {
		tries := 0
		err := scripted(func(string) (int, string) { tries++; return c.status, c.body }).Register(t.Context(), "lab")
		if err == nil || tries != c.tries || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Errorf("%d %s: %d tries, then %q", c.status, c.body, tries, err)
		}
	}
}

// FuzzFrames checks that whatever a server sends as a frame, the card gets closed.
func FuzzFrames(f *testing.F) {
	good, _ := json.Marshal(protocol.Frame{Serial: &protocol.Serial{Observation: protocol.Pack(new(pixel.Observation))}})
	for _, frame := range []string{string(good), `{"state": "GAME_OVER"}`, `{"episode": {}, "observation": {"obs": "AAAA"}}`, `{"episodes": []}`, "null"} {
		f.Add(frame)
	}
	f.Fuzz(func(t *testing.T, frame string) {
		acts := 0
		score, _ := scripted(func(route string) (int, string) {
			switch route {
			case "scorecards":
				return 200, `{"scorecard_id": "sc-1"}`
			case "close":
				return 200, `{"games": {"standard": {"episodes": 100}}}`
			}
			if acts++; acts > 3 {
				return 409, ""
			}
			return 200, frame
		}).Play(t.Context(), func() pixel.Player { return arena.Random(1) }, func(arena.Result) {})
		if score.Episodes != 100 {
			t.Errorf("the score is %+v", score)
		}
	})
}

// Nothing that a server says may reach a terminal as a control code.
func FuzzReplies(f *testing.F) {
	f.Add(`{"entries": [{"name": "a\u001b[2J", "date": "\n"}], "api_key": "k\r"}`, false)
	f.Add(`{"detail": "no\u0007"}`, true)
	f.Fuzz(func(t *testing.T, reply string, refused bool) {
		c := scripted(func(string) (int, string) {
			if refused {
				return 400, reply
			}
			return 200, reply
		})
		board, err := c.Leaderboard(t.Context())
		shown := fmt.Sprint(err, c.Register(t.Context(), "lab")) + c.Key
		for _, e := range board.Entries {
			shown += e.Name + e.Date
		}
		if strings.ContainsFunc(shown, unicode.IsControl) || refused && err == nil {
			t.Errorf("got %q", shown)
		}
	})
}
