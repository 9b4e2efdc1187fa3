package maze

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"unmask/model/files/table"
)

// columns are the benchmark's.
var columns = []string{"source", "question", "answer", "rating"}

// layout is the columns of a CSV.
type layout struct {
	separator rune
	titles    []string // as the user spelt them
	// keys has the benchmark's name for each. One of the user's own has its title, numbered since titles may repeat.
	keys []string
}

var benchmarkLayout = &layout{',', columns, columns}

func newLayout(separator rune, titles []string) *layout {
	l := &layout{separator: separator, titles: titles}
	repeats := map[string]int{}
	for _, title := range titles {
		key := nameOf(title)
		if isOwn(key) || slices.Contains(l.keys, key) {
			repeats[title]++
			key = fmt.Sprint(repeats[title], " ", title)
		}
		l.keys = append(l.keys, key)
	}
	return l
}

func nameOf(title string) string { return strings.ToLower(strings.Trim(title, " \t\"'")) }

func isOwn(key string) bool { return !slices.Contains(columns, key) }

// answered is the layout in which a file is written back: its own, with a column for
// the answer. A file that has no columns of its own is written as the benchmark is.
func (l *layout) answered() *layout {
	switch at := slices.Index(l.keys, "question") + 1; {
	case !slices.ContainsFunc(l.keys, isOwn):
		return benchmarkLayout
	case !slices.Contains(l.keys, "answer"):
		return newLayout(l.separator, slices.Insert(slices.Clone(l.titles), at, "answer"))
	}
	return l
}

// shareLayout gives the entries of several files one layout, with all their own columns.
func shareLayout(entries []Entry) {
	shared := &layout{',', slices.Clone(columns), slices.Clone(columns)}
	var last *layout
	for i, e := range entries {
		if e.row.layout != last && e.row.layout != nil {
			last = e.row.layout
			for j, key := range last.keys {
				if !slices.Contains(shared.keys, key) {
					shared.titles = append(shared.titles, last.titles[j])
					shared.keys = append(shared.keys, key)
				}
			}
		}
		entries[i].row.layout = shared
	}
}

// row is what an entry keeps of its line of a CSV, so that writing it back loses nothing.
type row struct {
	layout *layout
	cells  map[string]string // by key: the user's own, and a question and answer that could not be read
	beyond []string          // the header's last column
	whole  bool              // the line could be cut into cells
}

func (l *layout) header() string {
	var titles []string
	for _, title := range l.titles {
		titles = append(titles, table.Guard(cleanText(title)))
	}
	return l.line(titles)
}

func (l *layout) record(e Entry) string {
	cells := map[string]string{"source": e.Source, "rating": e.Rating}
	maps.Copy(cells, e.row.cells)
	var fields []string
	for _, key := range l.keys {
		switch {
		case key == "question" && e.Err == nil:
			fields = append(fields, e.field(nil))
		case key == "answer" && e.Answer != nil:
			fields = append(fields, e.field(e.Answer))
		default:
			fields = append(fields, table.Guard(cells[key]))
		}
	}
	for _, cell := range e.row.beyond {
		fields = append(fields, table.Guard(cell))
	}
	return l.line(fields)
}

// line differs from csv.Writer's in leaving a field that starts with a space
// unquoted, as the benchmark does.
func (l *layout) line(fields []string) string {
	for i, f := range fields {
		if strings.ContainsAny(f, string(l.separator)+",\"\r\n") {
			fields[i] = `"` + strings.ReplaceAll(f, `"`, `""`) + `"`
		}
	}
	return strings.Join(fields, string(l.separator)) + "\n"
}
