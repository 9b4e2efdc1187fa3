package train

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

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
	all := map[string]string{"preset": s.Preset, "data": data, "from": cmp.Or(s.From, "scratch"), "device": m.Device, "precision": Float32}
	for _, f := range s.flags() {
		if f.name == "set" {
			f.name, f.value, _ = strings.Cut(f.value, "=")
		}
		all[f.name] = f.value
	}
	return all
}
