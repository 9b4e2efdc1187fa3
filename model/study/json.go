package study

import (
	"maps"
	"math"
	"strings"

	"unmask/model/stats"
)

// jsonFormat is the version of the objects below. Later ones only add fields.
const jsonFormat = 1

// JSON is the result as plain data, with an object for each row.
func (r *Result) JSON() map[string]any {
	var rows []any
	for _, row := range r.Rows {
		rows = append(rows, row.json())
	}
	baselines := []any{}
	for _, row := range r.Baselines {
		baselines = append(baselines, row.json())
	}
	yardsticks := []any{}
	for _, row := range r.Yardsticks {
		object := known(row.Measures)
		object["label"] = row.Label
		yardsticks = append(yardsticks, object)
	}
	settings := map[string]string{}
	for _, s := range r.Settings() {
		settings[strings.ReplaceAll(s.Name, " ", "_")] = s.Value
	}
	done, total := r.Progress()
	return map[string]any{
		"format": jsonFormat, "complete": done == total, "rows": rows, "yardsticks": yardsticks,
		"baselines": baselines, "settings": settings, "notes": append([]string{}, r.Notes()...),
	}
}

// FlatJSON is JSON for a study of one row, with that row's fields at the top.
func (r *Result) FlatJSON() map[string]any {
	object := r.JSON()
	delete(object, "rows")
	maps.Copy(object, r.Rows[0].json())
	return object
}

// json has every measure, null where the sample gives it no value.
func (row Row) json() map[string]any {
	object := known(row.Measures)
	for _, m := range row.Measures {
		object[m.Key] = stats.Number(m.Value)
	}
	object["label"] = row.Label
	object["choices"] = row.Choices
	object["n"] = row.N
	object["replicates"] = max(1, row.Replicates)
	if row.Curve != nil {
		object["jsd_curve"] = row.Curve
	}
	maps.Copy(object, row.Fields)
	return object
}

func known(measures []stats.Measure) map[string]any {
	object := map[string]any{}
	for _, m := range measures {
		if m.Known() {
			object[m.Key] = stats.Number(m.Value)
		}
		if m.Known() && !math.IsNaN(m.Low) {
			object[m.Key+"_interval"] = []stats.Number{stats.Number(m.Low), stats.Number(m.High)}
		}
	}
	return object
}
