package export

import (
	"fmt"
	"html"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

const markup = `</script><img src=x onerror="document.title='ran'"><!-- {{.}} ${1} &amp; 倉庫番`

func gamePack(t *testing.T) *level.Pack {
	t.Helper()
	p := &level.Pack{Title: markup, Author: markup, Comment: markup}
	for _, board := range []string{
		"#######\n#@ #  #\n#  $ .#\n#######",
		everyTile,
		"  #####\n###   #\n#.$ $ #\n#@# #.#\n#     #\n#######",
		"@$ .", // with no walls
	} {
		b := sokoban.MustParse(board)
		best := solver.FewestMoves(t.Context(), b, solver.Budget{})
		if best.Status != solver.Solved {
			t.Fatalf("%v is %s", b, best.Status)
		}
		p.Levels = append(p.Levels, level.Solved(b, best.Solution))
	}
	p.Levels[0].Title = markup
	p.Levels[0].Comment = markup
	return p
}

func TestPageInABrowser(t *testing.T) {
	b := startBrowser(t)
	p := gamePack(t)
	page := written(t, HTML, p)
	path := filepath.Join(t.TempDir(), "index.html")
	part := func(name string, test func(t *testing.T)) {
		t.Run(name, func(t *testing.T) {
			b.t = t
			test(t)
		})
	}

	part("text stays text", func(t *testing.T) {
		b.open(path, page)
		b.shows("title", markup)
		b.shows("notes", markup)
		b.press("l")
		b.shows("pack-title", markup)
		b.shows("about", "By "+markup+"\n"+markup)
		b.press("Escape")
		if b.eval("document.title") != markup || b.eval("document.images.length") != 0.0 {
			t.Error("a title was taken for markup")
		}
	})

	part("undo, restart and a reload", func(*testing.T) {
		b.play("uldrr")
		b.shows("moves", "3")
		b.press("z", "z", "y")
		b.shows("moves", "2")
		b.press("r")
		b.shows("moves", "0")
		b.press("z")
		b.open(path, page)
		b.shows("moves", "2")
		b.press("r")
	})

	part("each solution wins on its last key", func(*testing.T) {
		for _, l := range p.Levels {
			moves, _ := l.Solution()
			b.play(moves[:len(moves)-1])
			b.shows("win", "")
			b.play(moves[len(moves)-1:])
			b.shows("verdict", "★ Solved in par!")
			b.shows("moves", fmt.Sprint(len(moves)))
			b.press("Enter")
		}
		b.shows("tally", "4 of 4 solved")
	})

	part("progress outlives a change to the pack", func(*testing.T) {
		revised := level.Pack{Levels: []level.Level{p.Levels[0], {Board: sokoban.MustParse(corridor)}}}
		b.open(path, written(b.t, HTML, &revised))
		b.shows("best", "4")
		b.play("rldrrr")
		b.shows("score", "6 moves, 2 over par")
		b.shows("best", "4")
		b.press("l")
		b.shows("tally", "1 of 2 solved")
	})

	part("taps and swipes on a phone", func(t *testing.T) {
		b.call("Emulation.setDeviceMetricsOverride", object{"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true})
		b.call("Emulation.setTouchEmulationEnabled", object{"enabled": true})
		b.eval("localStorage.clear()")
		b.open(path, page)
		cell := func(col, row int) object {
			return b.eval(fmt.Sprintf(`new DOMPoint(%d50, %d50).matrixTransform(board.getScreenCTM()).toJSON()`, col, row)).(object)
		}
		b.touch(cell(5, 1)) // beyond the box
		b.shows("moves", "0")
		b.touch(cell(2, 2))
		b.shows("moves", "2")
		b.touch(cell(3, 2))
		b.touch(cell(1, 1), cell(2, 1), cell(4, 1))
		b.shows("verdict", "★ Solved in par!")
		if b.eval("document.documentElement.scrollWidth <= 360 && $('next').getBoundingClientRect().right <= 360") != true {
			t.Error("the page is wider than the phone")
		}
	})

	part("a frame whose storage throws", func(t *testing.T) {
		const probe = `<script>
			let refused = false;
			try { localStorage.length } catch { refused = true }
			for (const key of ["s", "d", "d", "d", "Enter", "p"]) dispatchEvent(new KeyboardEvent("keydown", { key }));
			parent.postMessage(refused + " " + document.getElementById("best").textContent, "*");
		</script>`
		b.open(path, `<script>const told = new Promise((tell) => (onmessage = (e) => tell(e.data)))</script>`+
			`<iframe sandbox="allow-scripts" srcdoc="`+html.EscapeString(page+probe)+`"></iframe>`)
		if got := b.eval("told"); got != "true 4" {
			t.Errorf("the frame said %q", got)
		}
	})

	for _, request := range b.events["Network.requestWillBeSent"] {
		if !strings.Contains(string(request), `"request":{"url":"file://`+path) && !strings.Contains(string(request), `"request":{"url":"data:,"`) {
			t.Errorf("the page asked for %s", request)
		}
	}
	if errs := slices.Concat(b.events["Runtime.exceptionThrown"], b.events["Log.entryAdded"]); len(errs) > 0 {
		t.Errorf("the page logged %s", errs)
	}
}

func TestThirtyLargeLevelsMakeASmallPage(t *testing.T) {
	b := sokoban.NewBoard(24, 24)
	copy(b.Tiles[25:], []sokoban.Tile{sokoban.Player, sokoban.Box, sokoban.Goal})
	l := level.Level{Board: b, Title: "A title of some length", Comment: strings.Repeat("A note. ", 30)}
	if size := len(written(t, HTML, &level.Pack{Levels: slices.Repeat([]level.Level{l}, 30)})); size >= 100_000 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestPlayersSeeTheAuthorsNotesAndNotTheGenerators(t *testing.T) {
	p := gamePack(t)
	p.Levels[1].Comment = "Made with depth 3 and difficulty 20.\nMind the corner."
	p.Levels[1].Origin = &level.Origin{Note: "Made with depth 3 and difficulty 20."}
	p.Levels[0].Comment = "Made with depth charges in mind."
	page := written(t, HTML, p)
	if strings.Contains(page, "Made with depth 3") || !strings.Contains(page, "Mind the corner.") || !strings.Contains(page, "depth charges") {
		t.Error("the page has the wrong notes")
	}
}
