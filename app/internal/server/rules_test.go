package server

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"log"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"unmask/model/arena"
	"unmask/model/arena/host"
	"unmask/model/arena/protocol"
)

func TestUnplayedEpisodesFail(t *testing.T) {
	s := newSite(t)
	key := s.register()
	if got := s.open(key).begin("").solve(3).play("U").close(); got.Episodes != 100 || got.Solved != 3 || got.SuccessRate != 0.03 {
		t.Errorf("three solved: %+v", got)
	}
	if got := s.open(key).close(); got.Episodes != 100 || got.Solved != 0 {
		t.Errorf("never started: %+v", got)
	}
}

func TestOpeningCounts(t *testing.T) {
	s := newSite(t)
	key := s.register()
	for range 24 {
		s.open(key)
	}
	s.wait(23 * time.Hour)
	s.restart()
	if wait := s.expect(429, "POST /api/scorecards", key, "").Header().Get("Retry-After"); wait != "3600" {
		t.Errorf("told to wait %s s", wait)
	}
	s.open(s.register())
	s.wait(time.Hour + time.Second)
	s.open(key)
}

func TestKeys(t *testing.T) {
	s := newSite(t)
	for _, name := range []string{"x", " x ", strings.Repeat("x", 41), "<b>", "=1+1", `a\nb`, "x'; --"} {
		s.expect(422, "POST /api/keys", "", `{"name": "`+name+`"}`)
	}
	var key string
	for _, name := range []string{"ab", "Zoë", "a_b.c-d e", "42", strings.Repeat("é", 40)} {
		key = get[protocol.Key](s, "POST /api/keys", "", `{"name": "`+name+`"}`).Key
	}
	s.expect(429, "POST /api/keys", "", `{"name": "sixth"}`)
	s.wait(25 * time.Hour)
	s.expect(409, "POST /api/keys", "", `{"name": "AB"}`)
	s.expect(401, "POST /api/scorecards", key+"x", "")

	files, _ := os.ReadDir(filepath.Dir(s.path))
	var stored []byte
	for _, f := range files {
		data, _ := os.ReadFile(filepath.Join(filepath.Dir(s.path), f.Name()))
		stored = append(stored, data...)
	}
	if !bytes.Contains(stored, []byte("a_b.c-d e")) || bytes.Contains(stored, []byte(key)) {
		t.Error("the database should hold the names and not the keys")
	}
}

func TestAnotherKeyCannotTouchAGame(t *testing.T) {
	s := newSite(t)
	e, unstarted, other := s.open(s.register()).begin(""), s.open(s.register()), s.register()
	for _, route := range []string{e.actRoute(), "GET " + e.card, "POST " + e.card + "/close", unstarted.startRoute()} {
		s.expect(404, route, other, `{"action": 0}`)
		s.expect(401, route, "", `{"action": 0}`)
	}
	if e.play("U"); e.frame.Episode.Steps != 1 {
		t.Errorf("the owner's first action was step %d", e.frame.Episode.Steps)
	}
}

func TestMovesAreOwnerOnlyAndLayoutsNeverLeave(t *testing.T) {
	s := newSite(t)
	var sent strings.Builder
	s.handler = recording(s.handler, &sent)
	e := s.open(s.register()).begin("").solve(2)
	replay := "GET /api/replays/" + e.frame.ID
	s.expect(404, replay, e.key, "")
	s.expect(200, "GET "+e.card, e.key, "")
	e.close()
	for _, key := range []string{"", "lsk-unknown", s.register()} {
		if body := s.expect(200, replay, key, "").Body.String(); strings.Contains(body, "actions") || !strings.Contains(body, `"owner_view":false`) {
			t.Errorf("key %q saw %s", key, body)
		}
	}
	if own := get[protocol.Replay](s, replay, e.key, ""); !own.OwnerView || own.Episodes[1].Actions != s.solution(s.levels()[1]) {
		t.Errorf("the owner saw %+v", own)
	}
	for _, path := range []string{"/", "/api/spec", "/api/leaderboard", "/api/rounds/1"} {
		s.expect(200, "GET "+path, e.key, "")
	}
	if all := sent.String(); strings.ContainsAny(all, "#@$") || strings.Contains(all, testSeed) {
		t.Error("a reply held a layout or the seed")
	}
}

func TestGamesAtOnceAndExpiry(t *testing.T) {
	s := newSite(t)
	key := s.register()
	idle, busy, closed, fourth := s.open(key).begin("").solve(1), s.open(key).begin(""), s.open(key).begin(""), s.open(key)
	s.expect(429, fourth.startRoute(), key, "")
	closed.close()
	fourth.begin("")

	s.wait(59 * time.Minute)
	busy.play("U")
	s.wait(2 * time.Minute)
	busy.play("U")
	s.expect(404, idle.actRoute(), key, `{"action": 0}`)
	s.expect(409, idle.startRoute(), key, "")
	s.open(key).begin("")
	if got := get[protocol.Scorecard](s, "GET "+idle.card, key, "").Games["standard"]; got.Status != "expired" || idle.close().Solved != 1 {
		t.Errorf("the idle game: %+v", got)
	}
}

func TestATierOpensAfterTheOneBefore(t *testing.T) {
	s := newSite(t)
	e := s.open(s.register())
	for _, bad := range []string{"0", "33", "many"} {
		s.expect(422, e.startRoute()+"?parallel="+bad, e.key, "")
	}
	e.begin("?parallel=32")
	for i := 24; i >= 0; i-- {
		if len(e.frame.Episodes) != i+1 {
			t.Fatalf("%d episodes are open, want %d", len(e.frame.Episodes), i+1)
		}
		s.expect(409, e.actRoute(), e.key, `{"action": 0, "episode": 25}`)
		for _, letter := range s.solution(s.levels()[i]) {
			frame, err := s.host.Act("lab-1", e.frame.ID, protocol.Act{Action: new(strings.IndexRune("UDLR", letter)), Episode: &i})
			if err != nil {
				t.Fatal(err)
			}
			e.frame = frame
		}
	}
	if p := e.frame.Parallel; p.Tier != (protocol.Tier{Index: 1, Of: 4, Range: [2]int{25, 50}}) || p.Finished != 25 || len(p.Episodes) != 25 {
		t.Errorf("tier %+v, with %d finished", p.Tier, p.Finished)
	}
}

func TestLeaderboardOrder(t *testing.T) {
	s := newSite(t)
	first, second := s.levels()[0], s.levels()[1]
	waste := detour(t, first)
	var corner string
	for seed := uint64(0); corner == ""; seed++ {
		r, err := arena.Set{second}.Play(t.Context(), randomPlayer(seed))
		if err != nil {
			t.Fatal(err)
		}
		if r[0].Deadlocked {
			corner = r[0].Actions
		}
	}
	keys := []string{s.register(), s.register(), s.register(), s.register()}
	s.open(keys[0]).begin("").play(waste + s.solution(first)).close()
	s.open(keys[1]).begin("").solve(1).play(corner).close()
	s.open(keys[2]).begin("").play(waste + s.solution(first)).close() // as many solved as its best
	s.open(keys[2]).begin("").solve(1).close()
	s.open(keys[3]).begin("").play(waste + s.solution(first) + s.solution(second)).close()
	s.open(keys[3]).close()
	s.open(keys[0]).begin("").solve(5) // never closed
	s.restart()
	board, got := s.leaderboard(), ""
	for _, e := range board.Entries {
		got += fmt.Sprintf("%d %s; ", e.Rank, e.Name)
	}
	if want := "1 lab-4; 2 lab-3; 3 lab-2; 4 lab-1; "; got != want || board.Scorecards != 6 {
		t.Errorf("%s of %d cards, want %s", got, board.Scorecards, want)
	}
}

// detour finds two moves that leave a level as it was.
func detour(t *testing.T, level arena.Level) string {
	set := arena.Set{level}
	for _, moves := range []string{"UD", "DU", "LR", "RL"} {
		if e, err := set[0].Replay(moves); err == nil && *e.Observe() == *set.Start(0).Observe() {
			return moves
		}
	}
	t.Fatal("no detour")
	return ""
}

func TestRestartKeepsEndedEpisodesAndGivesNoSecondTry(t *testing.T) {
	s := newSite(t)
	e := s.open(s.register()).begin("").solve(2)
	s.seed = ""
	s.restart()
	s.expect(404, e.actRoute(), e.key, `{"action": 0}`)
	s.expect(409, e.startRoute(), e.key, "")
	if got := e.close(); got.Solved != 2 {
		t.Errorf("%+v", got)
	}
	if got := s.open(e.key).begin("").solve(1).close(); got.Solved != 1 {
		t.Error("the levels changed")
	}
}

func TestClosingARound(t *testing.T) {
	s := newSite(t)
	published := get[spec](s, "GET /api/spec", "", "").Round
	e := s.open(s.register()).begin("").solve(1)
	if _, err := host.Open(t.Context(), s.path, s.seed); err == nil {
		t.Fatal("two servers share a database")
	}

	if _, err := host.WithLedger(s.path, (*host.Ledger).CloseRound); err != nil { // as another process would
		t.Fatal(err)
	}
	revealed := get[protocol.Round](s, "GET /api/rounds/1", "", "")
	if set, err := published.Verify(t.Context(), revealed.Seed); err != nil || set[7] != s.levels()[7] {
		t.Errorf("the revealed seed %q: %v", revealed.Seed, err)
	}
	s.expect(409, "POST /api/scorecards", e.key, "")
	moves := s.solution(s.levels()[1])
	e.play(moves[:len(moves)-1])
	s.expect(404, e.actRoute(), e.key, fmt.Sprintf(`{"action": %d}`, strings.IndexByte("UDLR", moves[len(moves)-1])))

	s.host.Close()
	if _, err := host.Open(t.Context(), s.path, s.seed); err == nil {
		t.Fatal("a revealed seed was used again")
	}
	s.seed = ""
	s.start()
	now, old := s.leaderboard(), get[protocol.Leaderboard](s, "GET /api/leaderboard?round=1", "", "")
	if now.Round.Number != 2 || now.Round.SeedHash == published.SeedHash || len(now.Entries) != 0 || old.Entries[0].Solved != 1 {
		t.Errorf("round 2: %+v\nround 1: %+v", now, old)
	}
	s.host.Close()
	if _, err := host.Open(t.Context(), s.path, "other"); err == nil {
		t.Error("an open round changed its seed")
	}
}

func TestBodiesAndRatesAreBounded(t *testing.T) {
	s := newSite(t)
	e := s.open(s.register()).begin("")
	s.expect(413, "POST /api/keys", "", `{"name": "`+strings.Repeat("x", 1<<20)+`"}`)
	for _, body := range []string{"", "{}", "[]", "null", `{"action": "up"}`, `{"action": -1}`, `{"action": 256}`, `{"action": 0.5}`, `{"action": 0} x`} {
		s.expect(422, e.actRoute(), e.key, body)
	}
	s.expect(200, e.actRoute(), e.key, "\ufeff{\r\n\"action\": 0}\r\n")
	s.expect(405, "GET /api/keys", "", "")

	s.handler = Handler(s.host, 1, log.Default())
	served := 0
	for served < 100 && s.send("GET /api/spec", "", "").Code != 429 {
		served++
	}
	if served < burstSeconds || served == 100 {
		t.Errorf("%d requests were served at one a second", served)
	}
}

func TestGzipOnRequest(t *testing.T) {
	s := newSite(t)
	for accept, want := range map[string]bool{"": false, "br, GZIP": true, "gzip;q=0.5": true, "gzip; q=0": false} {
		r, w := httptest.NewRequest("GET", "/api/spec", nil), httptest.NewRecorder()
		r.Header.Set("Accept-Encoding", accept)
		s.handler.ServeHTTP(w, r)
		plain, err := gzip.NewReader(w.Body)
		if (err == nil) != want || want && decode[spec](t, plain).Games["standard"].Episodes != 100 {
			t.Errorf("%q: %v", accept, err)
		}
	}
}

func TestListenStaysOnLoopback(t *testing.T) {
	for _, address := range []string{":0", "0"} {
		l, err := Listen(address)
		if err != nil {
			t.Fatal(err)
		}
		if l.Close(); !strings.HasPrefix(l.Addr().String(), "127.0.0.1:") {
			t.Errorf("%q listens on %v", address, l.Addr())
		}
	}
}

func FuzzRequestBodies(f *testing.F) {
	for _, body := range []string{`{"action": 1, "episode": 0}`, `{"name": "lab"}`, `{"action": 1e99}`, "\xff\xfe{\x00"} {
		f.Add(body)
	}
	s := newSite(f)
	key := s.register()
	routes := []string{"POST /api/keys", s.open(key).begin("").actRoute(), s.open(key).begin("?parallel=2").actRoute()}
	f.Fuzz(func(t *testing.T, body string) {
		for _, route := range routes {
			w := s.send(route, key, body)
			if detail := decode[protocol.Refusal](t, w.Body).Detail; w.Code >= 500 || (w.Code == 200) != (detail == "") {
				t.Errorf("%s: %d %q", route, w.Code, detail)
			}
		}
	})
}

func FuzzPathsAndHeaders(f *testing.F) {
	f.Add("1", "gzip;q=0.5, br")
	f.Add("-99999999999999999999", "GZIP ; q=NaN")
	f.Add("' OR 1 --", "")
	s := newSite(f)
	key := s.register()
	f.Fuzz(func(t *testing.T, part, header string) {
		for _, path := range []string{"rounds/", "leaderboard?round=", "replays/", "scorecards/"} {
			r, w := httptest.NewRequest("GET", "/api/"+path+url.QueryEscape(part), nil), httptest.NewRecorder()
			r.Header.Set("Accept-Encoding", header)
			r.Header.Set(protocol.KeyHeader, key)
			s.handler.ServeHTTP(w, r)
			if w.Code >= 500 {
				t.Errorf("%s: %d, with %v", r.URL, w.Code, w.Header())
			}
		}
	})
}
