package world

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"unmask/model/arena/pixel"
	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
)

func untrained(t *testing.T) *Model {
	config := Config{Width: 16, Blocks: 1}
	params := config.Params()
	session, err := cpu.New(1).Load(graph.Initial(params, 1))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	s, err := Compile(session, config)
	if err != nil {
		t.Fatal(err)
	}
	return s.models[0]
}

func TestTheMeterForfeitsAt257Calls(t *testing.T) {
	m := untrained(t)
	moves := slices.Repeat([]Move{{From: make(Latent, Whole.Cells()*Channels)}}, 256)
	var kept *Meter
	calls, err := m.Turn(func(meter *Meter) error {
		_, err := meter.Imagine(moves)
		return err
	})
	if calls != 256 || err != nil {
		t.Errorf("256 calls counted as %d: %v", calls, err)
	}

	_, err = m.Turn(func(meter *Meter) error {
		_, _ = meter.Imagine(moves)
		if next, _ := meter.Imagine(moves[:1]); next != nil {
			t.Error("call 257 was answered")
		}
		return nil // ignoring the refusal must not help
	})
	if !errors.Is(err, pixel.ErrForfeit) {
		t.Errorf("257 calls gave %v", err)
	}

	_, _ = m.Turn(func(meter *Meter) error { kept = meter; return nil })
	if _, err := kept.Imagine(moves[:1]); err == nil {
		t.Error("a meter outlived its action")
	}
}

func TestConfigLimits(t *testing.T) {
	for config, cause := range map[Config]string{{Width: 1024, Blocks: 2}: "limit is 20000000", {Blocks: 1}: "width", {Width: 48, Blocks: 1 << 40}: "blocks"} {
		if err := config.Check(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v: %v", config, err)
		}
	}
}

func TestPatchesHoldTheirOwnPixels(t *testing.T) {
	var o pixel.Observation
	o.Goal[3*(19*pixel.Side+42)+2] = 255 // blue, at x 42 and y 19
	for cut, want := range map[Cut]int{
		Whole:                (2*8+5)*384 + 192 + 3*(3*8+2) + 2,
		{Patch: 6, Side: 8}:  (1*8+5)*216 + 108 + 3*(5*6+4) + 2,
		{Patch: 10, Side: 4}: (0*4+3)*600 + 300 + 3*(7*10+0) + 2,
	} {
		patches := make([]float32, cut.Cells()*cut.Values())
		cut.Patches(patches, &o)
		if got := slices.Index(patches, slices.Max(patches)); got != want {
			t.Errorf("%+v: the pixel went to %d, want %d", cut, got, want)
		}
		for cell := range cut.Cells() {
			if cut.Changed(&o.Board, &o.Goal, cell) != (cell == want/cut.Values()) {
				t.Errorf("%+v: cell %d is wrongly said to differ, or not to", cut, cell)
			}
		}
	}
}
