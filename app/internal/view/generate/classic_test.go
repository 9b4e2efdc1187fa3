package generate

import (
	"strings"
	"testing"
)

func TestALargeLevelShowsTurnsAndNoDepth(t *testing.T) {
	h, v := openOrders(t)
	h.Set("Classic size", true)
	s, err := v.form.read()
	if r := s.request(); err != nil || r.Width != 19 || r.Height != 16 || r.Boxes != 14 || r.Depth.Min != 0 || !v.form.shape.scale.Disabled() {
		t.Fatalf("%+v, %v", r, err)
	}
	v.form.shape.height.SetText("6")
	h.Set("Boxes", 2.0)
	e := generated(h, "1").boards.All()[0]
	l := e.Level()
	said := strings.Join([]string{facts(e), story(e), l.Comment, v.boards.Summary(false)}, "\n")
	if v.form.shape.classic.Checked || strings.Contains(said, "depth") || l.Extra["depth"] != nil || l.Extra["turns"] != e.Turns || l.Extra["difficulty"] == nil {
		t.Errorf("%s\n%v", said, l.Extra)
	}
	if changed := l.WithBoard(l.Board.Transform(1)); changed.Comment != "" {
		t.Errorf("an edit keeps the note %q", changed.Comment)
	}
}
