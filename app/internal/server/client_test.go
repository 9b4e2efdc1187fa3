package server

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/arena/remote"
)

// connect returns a registered client of the site, behind a faulty network.
func (s *site) connect(fault func(http.ResponseWriter, *http.Request) (handled bool)) *remote.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Accept-Encoding") // for speed
		if !fault(w, r) {
			s.handler.ServeHTTP(w, r)
		}
	}))
	s.Cleanup(server.Close)
	client, err := remote.New(server.URL+"/", s.register())
	if err != nil {
		s.Fatal(err)
	}
	return client
}

// perfectPlayer recognises the frames along a solution of each level.
func (s *site) perfectPlayer() func() pixel.Player {
	answers := map[pixel.Observation]pixel.Action{}
	for i, level := range s.levels() {
		e := s.levels().Start(i)
		for _, letter := range s.solution(level) {
			a := pixel.ActionOf(letter)
			answers[*e.Observe()] = a
			_, _ = e.Act(a)
		}
	}
	return func() pixel.Player {
		return pixel.Player(func(o *pixel.Observation) (pixel.Action, error) { return answers[*o], nil })
	}
}

func TestClientScoresAsInProcessDespiteFaults(t *testing.T) {
	s := newSite(t)
	perfectPlayer := s.perfectPlayer()
	results, err := s.levels().Play(t.Context(), perfectPlayer)
	if err != nil {
		t.Fatal(err)
	}
	want := arena.Tally(results, 100)
	requests, lose := 0, true
	client := s.connect(func(w http.ResponseWriter, r *http.Request) bool {
		switch requests++; {
		case requests == 1 || requests == 10:
			w.WriteHeader(map[int]int{1: 503, 10: 429}[requests])
		case requests == 20:
			panic(http.ErrAbortHandler)
		case lose && strings.HasSuffix(r.URL.Path, "/close"):
			lose = false
			s.handler.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		default:
			return false
		}
		return true
	})
	ended := 0
	got, err := client.Play(t.Context(), perfectPlayer, func(arena.Result) { ended++ })
	if err != nil {
		t.Fatal(err)
	}
	if got.ExactDeadlockRate = want.ExactDeadlockRate; got != want || want.Solved != 100 || ended != 100 {
		t.Errorf("got %+v after %d episodes, want %+v", got, ended, want)
	}
}

func TestClientAlwaysClosesItsScorecard(t *testing.T) {
	s := newSite(t)
	client := s.connect(func(http.ResponseWriter, *http.Request) bool { return false })
	ctx, interrupt := context.WithCancel(t.Context())
	score, err := client.Play(ctx, s.perfectPlayer(), func(arena.Result) { interrupt() })
	if !errors.Is(err, context.Canceled) || score.Solved != 1 {
		t.Errorf("interrupted: %+v, %v", score, err)
	}
	broken := pixel.Player(func(*pixel.Observation) (pixel.Action, error) { return 0, pixel.ErrForfeit })
	if _, err := client.Play(t.Context(), func() pixel.Player { return broken }, nil); !errors.Is(err, pixel.ErrForfeit) {
		t.Errorf("a failing player: %v", err)
	}
	if got := s.leaderboard().Scorecards; got != 2 {
		t.Errorf("%d cards were closed", got)
	}
}

func TestClientFollowsNoRedirect(t *testing.T) {
	s := newSite(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was contacted") }))
	defer elsewhere.Close()
	client := s.connect(func(w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
		return true
	})
	if _, err := client.Play(t.Context(), randomPlayer(1), nil); err == nil || !strings.Contains(err.Error(), elsewhere.URL) {
		t.Errorf("got %v", err)
	}
}
