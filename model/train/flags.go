package train

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// flag is a setting as the train command spells it.
type flag struct {
	name  string
	value any
	fixed bool // for the life of a run
	idle  bool // it goes without saying, or does nothing in this run
}

func (s Settings) flags() []flag {
	duration := func(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
	list := []flag{
		{name: "steps", value: s.Steps, idle: s.Steps == 0},
		{name: "time", value: duration(s.Seconds), idle: s.Seconds == 0},
		{name: "cpu-time", value: duration(s.CPUSeconds), idle: s.CPUSeconds == 0},
		{name: "seed", value: s.Seed, fixed: true},
		{name: "batch", value: s.Batch, fixed: true},
		{name: "optimizer", value: s.Method, fixed: true},
		{name: "lr", value: s.Rate, fixed: true},
		{name: "weight-decay", value: s.WeightDecay, fixed: true},
		{name: "beta1", value: s.Beta1, fixed: true},
		{name: "beta2", value: s.Beta2, fixed: true},
		{name: "muon-lr", value: s.MuonRate, fixed: true, idle: s.Method != Muon},
		{name: "muon-weight-decay", value: s.MuonWeightDecay, fixed: true, idle: s.Method != Muon},
		{name: "momentum", value: s.Momentum, fixed: true, idle: s.Method != Muon},
		{name: "clip", value: s.Clip, fixed: true},
		{name: "warmup", value: s.Warmup, fixed: true},
		{name: "decay", value: s.Decay, fixed: true},
		{name: "lr-floor", value: s.Floor, fixed: true},
		{name: "eval-every", value: s.EvalEvery, idle: s.EvalEvery == 0},
		{name: "eval-samples", value: s.EvalSamples},
		{name: "patience", value: s.Patience},
	}
	for _, assignment := range s.Options.Assignments() {
		list = append(list, flag{name: "set", value: assignment, fixed: true})
	}
	return append(list, flag{name: "precision", value: cmp.Or(s.Precision, Float32), idle: s.Precision != BFloat16})
}

// command is a command line that repeats the run. It spells out every setting,
// since defaults change, and names files without their folders, since models
// are passed around.
func (s Settings) command(dir string) string {
	words := []string{"unmask train --preset", s.Preset}
	file := func(name, path string) flag { return flag{name: name, value: filepath.Base(path), idle: path == ""} }
	for _, f := range append([]flag{file("data", s.Data), file("from", s.From), file("out", dir)}, s.flags()...) {
		if !f.idle {
			words = append(words, "--"+f.name, quote(fmt.Sprint(f.value)))
		}
	}
	return strings.Join(words, " ")
}

func quote(word string) string {
	if !strings.ContainsAny(word, " \t\n\"'`$&|;<>()[]{}*?!#~\\") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// conflict names a setting that keeps s from resuming a run begun with old.
func (s Settings) conflict(old Settings) string {
	if s.Preset != old.Preset {
		return fmt.Sprintf("--preset %s, not %s", old.Preset, s.Preset)
	}
	if s.From != old.From {
		return fmt.Sprintf("--from %q, not %q", old.From, s.From)
	}
	now := s.flags()
	for i, f := range old.flags() {
		switch {
		case !f.fixed || slices.Contains(now, f):
		case i < len(now) && now[i].name == f.name:
			return fmt.Sprintf("--%s %v, not %v", f.name, f.value, now[i].value)
		default:
			return fmt.Sprintf("--%s %v", f.name, f.value)
		}
	}
	return ""
}

// Differences lists, for each run, its values of the settings in which the runs
// are not all alike, as "lr 0.003". Options that only some of them have are left out.
func Differences(runs ...Manifest) [][]string {
	lists := make([][]string, len(runs))
	if len(runs) == 0 {
		return lists
	}
	values := make([]map[string]string, len(runs))
	for i, run := range runs {
		values[i] = run.choices()
	}
	// The preset and its options say most, so they come first.
	names := slices.Concat([]string{"preset"}, slices.Sorted(maps.Keys(runs[0].Settings.Options)), slices.Sorted(maps.Keys(values[0])))
	for k, name := range names {
		lacks := func(v map[string]string) bool { return v[name] == "" }
		differs := func(v map[string]string) bool { return v[name] != values[0][name] }
		if slices.Index(names, name) == k && !slices.ContainsFunc(values, lacks) && slices.ContainsFunc(values, differs) {
			for i := range lists {
				lists[i] = append(lists[i], name+" "+values[i][name])
			}
		}
	}
	return lists
}

func (m Manifest) choices() map[string]string {
	s := m.Settings
	data, _, _ := strings.Cut(m.Data, ":")
	if m.DataHash != "" {
		data += " (" + m.DataHash[:min(6, len(m.DataHash))] + ")"
	}
	all := map[string]string{"preset": s.Preset, "data": data, "from": cmp.Or(s.From, "scratch"), "device": m.Device}
	for _, f := range s.flags() {
		name, value := f.name, fmt.Sprint(f.value)
		if name == "set" {
			name, value, _ = strings.Cut(value, "=")
		}
		all[name] = value
	}
	return all
}
