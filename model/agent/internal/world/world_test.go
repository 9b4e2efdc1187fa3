package world

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"unmask/model/arena/pixel"
	"unmask/model/internal/engine/cpu"
	"unmask/model/internal/engine/graph"
)

func untrained(t *testing.T) *Model {
	config := Config{Width: 16, Blocks: 1}
	params, _ := config.Params()
	session, err := cpu.New(1).Load(graph.Initial(params, 1))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	m, err := Compile(session, config)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheMeterForfeitsAt257Calls(t *testing.T) {
	m := untrained(t)
	moves := slices.Repeat([]Move{{From: new(Latent)}}, 256)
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
	for config, cause := range map[Config]string{{1024, 2}: "limit is 20000000", {0, 1}: "width", {48, 1 << 40}: "blocks"} {
		if _, err := config.Params(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v: %v", config, err)
		}
	}
}

func TestPatchesHoldTheirOwnPixels(t *testing.T) {
	var o pixel.Observation
	o.Goal[3*(19*pixel.Side+42)+2] = 255 // blue, at x 42 and y 19
	patches := make([]float32, Cells*PatchValues)
	Patches(patches, &o)
	const want = (2*8+5)*384 + 192 + 3*(3*8+2) + 2
	if got := slices.Index(patches, slices.Max(patches)); got != want {
		t.Errorf("the pixel went to %d, want %d", got, want)
	}
}
