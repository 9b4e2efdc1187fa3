package server

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"unmask/model/arena"
	"unmask/model/arena/host"
	"unmask/model/arena/pixel"
	"unmask/model/arena/protocol"
	"unmask/model/sokoban/solver"
)

const testSeed = "a-seed-for-tests"

// A site is a server on a database of its own, with a clock that tests move.
type site struct {
	testing.TB
	path    string
	seed    string
	clock   atomic.Int64
	host    *host.Host
	handler http.Handler
	names   int
}

func newSite(t testing.TB) *site {
	s := &site{TB: t, path: filepath.Join(t.TempDir(), "my arena?#.db")}
	s.clock.Store(1_800_000_000)
	s.seed = testSeed
	s.start()
	t.Cleanup(func() { s.host.Close() })
	return s
}

func (s *site) start() {
	s.Helper()
	h, err := host.Open(s.Context(), s.path, s.seed)
	if err != nil {
		s.Fatal(err)
	}
	h.Now = func() time.Time { return time.Unix(s.clock.Load(), 0) }
	s.host, s.handler = h, Handler(h, 1_000_000, log.New(s.Output(), "", 0))
}

func (s *site) restart() {
	s.host.Close()
	s.start()
}

func (s *site) wait(d time.Duration) { s.clock.Add(int64(d.Seconds())) }

// send makes a request such as "POST /api/keys" from one fixed address.
func (s *site) send(route, key, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(route, " ")
	r, w := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set(protocol.KeyHeader, key)
	s.handler.ServeHTTP(w, r)
	return w
}

func (s *site) expect(status int, route, key, body string) *httptest.ResponseRecorder {
	s.Helper()
	w := s.send(route, key, body)
	if w.Code != status {
		s.Fatalf("%s %s: %d %.200s, want %d", route, body, w.Code, w.Body, status)
	}
	return w
}

func decode[T any](t testing.TB, r io.Reader) (v T) {
	t.Helper()
	if err := json.NewDecoder(r).Decode(&v); err != nil {
		t.Error(err)
	}
	return v
}

func get[T any](s *site, route, key, body string) T {
	s.Helper()
	return decode[T](s, s.expect(http.StatusOK, route, key, body).Body)
}

// register makes a key without using up the allowance of send's address.
func (s *site) register() string {
	s.names++
	key, err := s.host.Register(fmt.Sprint("address ", s.names), fmt.Sprint("lab-", s.names))
	if err != nil {
		s.Fatal(err)
	}
	return key.Key
}

func (s *site) leaderboard() protocol.Leaderboard {
	return get[protocol.Leaderboard](s, "GET /api/leaderboard", "", "")
}

// An entry is a scorecard and its game.
type entry struct {
	*site
	key, card string
	frame     protocol.Frame
}

func (s *site) open(key string) *entry {
	s.Helper()
	return &entry{site: s, key: key, card: "/api/scorecards/" + get[protocol.Opened](s, "POST /api/scorecards", key, "").ID}
}

func (e *entry) startRoute() string { return "POST " + e.card + "/games/standard/start" }
func (e *entry) actRoute() string   { return "POST /api/sessions/" + e.frame.ID + "/act" }

func (e *entry) begin(query string) *entry {
	e.Helper()
	e.frame = get[protocol.Frame](e.site, e.startRoute()+query, e.key, "")
	return e
}

func (e *entry) play(letters string) *entry {
	e.Helper()
	for _, letter := range letters {
		a := pixel.ActionOf(letter)
		e.frame = get[protocol.Frame](e.site, e.actRoute(), e.key, fmt.Sprintf(`{"action": %d}`, a))
	}
	return e
}

// solve plays the first n levels with the sokoban package's solver.
func (e *entry) solve(n int) *entry {
	e.Helper()
	for _, level := range e.levels()[:n] {
		e.play(e.solution(level))
	}
	return e
}

func (e *entry) close() arena.Score {
	e.Helper()
	return get[protocol.Scorecard](e.site, "POST "+e.card+"/close", e.key, "").Games[protocol.Standard].Score
}

var testLevels arena.Set

func (s *site) levels() arena.Set {
	if testLevels == nil {
		testLevels, _ = arena.Ramp(s.Context(), testSeed)
	}
	return testLevels
}

func (s *site) solution(level arena.Level) string {
	return strings.ToUpper(solver.Solve(s.Context(), level.Board(), solver.Budget{Nodes: 100_000}).Solution)
}

// recording copies every reply's body to sent.
func recording(next http.Handler, sent io.Writer) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		_, _ = sent.Write(w.(*httptest.ResponseRecorder).Body.Bytes())
	})
}

func randomPlayer(seed uint64) func() pixel.Player {
	player := arena.Random(seed)
	return func() pixel.Player { return player }
}

// spec is what the tests read of /api/spec.
type spec struct {
	Games map[string]struct{ Episodes int }
	Round protocol.Round
}
