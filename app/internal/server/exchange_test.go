package server

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"unmask/model/arena"
	"unmask/model/arena/host"
	"unmask/model/arena/protocol"
)

// differs says where got lacks something of a recorded reply. Ours may have more fields.
func differs(path string, want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			field, ok := fields[name]
			if !ok {
				return path + "." + name + " is missing"
			}
			if d := differs(path+"."+name, value, field); d != "" {
				return d
			}
		}
		return ""
	case []any:
		items, ok := got.([]any)
		if !ok || len(items) != len(want) {
			return fmt.Sprintf("%s is not a list of %d", path, len(want))
		}
		for i := range want {
			if d := differs(fmt.Sprint(path, ".", i), want[i], items[i]); d != "" {
				return d
			}
		}
		return ""
	}
	pattern, _ := want.(string)
	text, _ := got.(string)
	prefix, isID := strings.CutSuffix(pattern, "ID")
	_, isNumber := got.(float64)
	switch {
	case want == got,
		pattern == "<text>" && text != "",
		pattern == "<base64>" && len(text) == 64*64*4,
		isID && strings.HasPrefix(text, prefix),
		strings.HasSuffix(path, ".date") && len(text) == len(pattern),
		strings.HasSuffix(path, "replays/gs-ID.finished") && isNumber:
		return ""
	}
	return fmt.Sprintf("%s is %.50v, want %v", path, got, want)
}

func TestRecordedExchange(t *testing.T) {
	const folder = "../../../../shared/data/arena/"
	transcript, err := os.ReadFile(folder + "transcript.jsonl")
	if err != nil {
		t.Skip("needs the original benchmark's files in ../shared")
	}
	levels, _ := os.ReadFile(folder + "levels-100.json")
	s := newSite(t)
	if s.host.Levels, err = arena.ReadSet(strings.NewReader(string(levels))); err != nil {
		t.Fatal(err)
	}
	ids := map[string]string{}
	for line := range strings.Lines(string(transcript)) {
		step := decode[struct {
			Method, Path string
			Key          bool
			Body         json.RawMessage
			Status       int
			Reply        map[string]any
		}](t, strings.NewReader(line))
		if step.Reply["state"] == protocol.GameOver { // the recording skips to the last action
			for i, level := range s.host.Levels {
				steps := level.Budget
				if i == 1 || i == 99 {
					steps--
				}
				for range steps {
					if _, err := s.host.Act("my-lab", ids["session_id"], protocol.Act{Action: new(0), Episode: &i}); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
		key := map[bool]string{true: ids["api_key"]}[step.Key]
		path := strings.NewReplacer("sc-ID", ids["scorecard_id"], "gs-ID", ids["session_id"]).Replace(step.Path)
		got := decode[map[string]any](t, s.expect(step.Status, step.Method+" "+path, key, string(step.Body)).Body)
		if d := differs(step.Path, step.Reply, got); d != "" {
			t.Error(d)
		}
		for name, value := range got {
			ids[name], _ = value.(string)
		}
	}
}

// Run under the race detector, this is the test of the host's locking.
func TestTwoHundredGamesAtOnce(t *testing.T) {
	s := newSite(t)
	var entries []*entry
	var key string
	for i := range 201 {
		if i%3 == 0 {
			key = s.register()
		}
		entries = append(entries, s.open(key))
	}
	site := httptest.NewServer(Handler(s.host, DefaultRate, log.Default()))
	defer site.Close()
	site.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 400
	site.Client().Transport.(*http.Transport).DisableCompression = true
	post := func(e *entry, route, body string) protocol.Frame {
		r, _ := http.NewRequest("POST", site.URL+strings.TrimPrefix(route, "POST "), strings.NewReader(body))
		r.Header.Set(protocol.KeyHeader, e.key)
		response, err := site.Client().Do(r)
		if err != nil {
			t.Error(err)
			return protocol.Frame{}
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			t.Errorf("%s: %s", route, response.Status)
		}
		return decode[protocol.Frame](t, response.Body)
	}
	all := func(f func(*entry)) {
		var wg sync.WaitGroup
		for _, e := range entries[:200] {
			wg.Go(func() { f(e) })
		}
		wg.Wait()
	}
	all(func(e *entry) { e.frame = post(e, e.startRoute()+"?parallel=2", "") })
	s.expect(503, entries[200].startRoute(), key, "")

	solutions := []string{s.solution(s.levels()[0]), s.solution(s.levels()[1])}
	all(func(e *entry) {
		var wg sync.WaitGroup
		for episode, moves := range solutions {
			wg.Go(func() {
				for _, letter := range moves {
					post(e, e.actRoute(), fmt.Sprintf(`{"action": %d, "episode": %d}`, strings.IndexRune("UDLR", letter), episode))
				}
			})
		}
		wg.Wait()
		post(e, e.card+"/close", "")
	})
	board, err := s.host.Leaderboard(host.Latest)
	if err != nil || board.Scorecards != 200 || len(board.Entries) != 67 || board.Entries[66].Solved != 2 {
		t.Errorf("%d cards, %d names, %v", board.Scorecards, len(board.Entries), err)
	}
}
