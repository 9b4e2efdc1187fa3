package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"unmask/model"
	"unmask/model/files/table"
	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
)

// Settings lists everything that made the figures. It names no folder that it
// need not, since figures are passed around.
func (r *Result) Settings() []table.Setting { return r.listSettings(false) }

// Caption is Settings for people: a 0 that is not a quantity reads as what it means.
func (r *Result) Caption() []table.Setting { return r.listSettings(true) }

func (r *Result) listSettings(forPeople bool) []table.Setting {
	s := r.Study
	var settings []table.Setting
	add := func(name, value string) { settings = append(settings, table.Setting{Name: name, Value: value}) }
	add("puzzle", s.Puzzle.Name)
	for _, a := range s.Puzzle.Axes {
		values := a.public(s.values(a.Name))
		if at := slices.Index(values, "0"); at >= 0 && a.Zero != "" && forPeople {
			values[at] = strings.TrimSuffix(a.Zero, " "+a.Name)
		}
		if len(values) > 0 {
			add(a.Name, listed(values))
		}
	}
	if s.recipes != nil {
		add("models", listed(pathEnds(s.Models)))
	}
	var sizes []string
	for _, row := range r.Rows {
		sizes = append(sizes, strconv.Itoa(row.N))
	}
	if len(slices.Compact(slices.Clone(sizes))) == 1 {
		sizes = sizes[:1]
	}
	add("n", listed(sizes))
	if !s.OfFiles() || s.Fixed[ModelAxis] != "" || r.Baselines != nil {
		add("seed", strconv.FormatUint(s.Seed, 10))
	}
	if s.Start > 0 {
		add("start", strconv.Itoa(s.Start))
	}
	settings = append(settings, r.settings...)
	add("program", "unmask "+model.Version)
	return settings
}

// listed joins values, leaving out the middle of a long list.
func listed(values []string) string {
	separator := ", "
	if strings.Contains(strings.Join(values, ""), ",") {
		separator = " | "
	}
	if n := len(values); n > 8 {
		values = []string{values[0], values[1], "… " + strconv.Itoa(n-3) + " more", values[n-1]}
	}
	return strings.Join(values, separator)
}

// Describe adds a setting that only the puzzle knows.
func (r *Result) Describe(name, value string) {
	r.settings = append(r.settings, table.Setting{Name: name, Value: value})
}

// OpenDevice opens the study's device, and names it among the settings.
func (r *Result) OpenDevice() (device.Device, error) {
	d, err := r.Study.Device()
	if err == nil {
		r.Describe("device", d.Name())
	}
	return d, err
}

// Use says which model makes a row's sample.
func (r *Result) Use(row *Row, m *modelfile.Model) {
	row.Total = r.Study.Size()
	row.Training = m.Training
	row.Cost = r.Study.Puzzle.spent(&m.Training, r.Study.Puzzle.BoardFLOPs(m.Architecture))
	// A hash tells the study's one model from others of its name.
	described := slices.ContainsFunc(r.settings, func(s table.Setting) bool { return s.Name == "model hash" })
	if r.Study.Fixed[ModelAxis] != "" && !described {
		r.Describe("model hash", m.Hash())
	}
}

// Note adds to the Notes.
func (r *Result) Note(format string, args ...any) {
	r.notes = append(slices.Clip(r.notes), fmt.Sprintf(format, args...))
}

// Notes says what a reader must know to take the figures rightly.
func (r *Result) Notes() []string {
	var notes []string
	for _, row := range r.Rows {
		for _, note := range row.Notes {
			if slices.ContainsFunc(r.Rows, func(other Row) bool { return !slices.Contains(other.Notes, note) }) {
				note = row.Label + ": " + note
			}
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	if slices.ContainsFunc(r.Study.recipes, func(other recipe) bool { return other.rest != r.Study.recipes[0].rest }) {
		notes = append(notes, "The rows' models differ in more of their training than what is varied.")
	}
	return append(notes, r.notes...)
}
