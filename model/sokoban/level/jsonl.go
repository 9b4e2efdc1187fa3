package level

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"unmask/model/sokoban"
)

// version is that of the JSON that the writers produce.
const version = 1

type jsonLevel struct {
	Title   string   `json:"title"`
	Rows    []string `json:"rows"`
	Author  string   `json:"author,omitempty"`
	Comment string   `json:"comment,omitempty"`
	// Solution is the best of Games, for scripts.
	Solution   string          `json:"solution,omitempty"`
	Pushes     int             `json:"pushes,omitempty"`
	Moves      int             `json:"moves,omitempty"`
	Games      []Game          `json:"games,omitempty"`
	Origin     *Origin         `json:"origin,omitempty"`
	Collection *jsonCollection `json:"collection,omitempty"` // on the first line only
	Version    int             `json:"version"`
}

type jsonCollection struct {
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Comment string `json:"comment,omitempty"`
}

// isJSON looks for an object, or an array of them.
func isJSON(text string) bool {
	start := strings.Join(strings.Fields(text[:min(len(text), 256)]), "")
	return strings.HasPrefix(strings.TrimPrefix(start, "["), `{"`)
}

func (r *reader) readJSON(text string) {
	// What jq prints, an array or objects over several lines, is read too.
	if first, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); strings.HasPrefix(first, "[") || strings.TrimSpace(first) == "{" {
		r.readJSONStream(text)
		return
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) != "" && r.err == nil {
			r.readJSONLevel([]byte(line), number)
		}
	}
}

func (r *reader) readJSONStream(text string) {
	d := json.NewDecoder(strings.NewReader(text))
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		_, _ = d.Token() // the bracket
	}
	for number, counted := 1, 0; r.err == nil && d.More(); {
		at := int(d.InputOffset())
		number, counted = number+strings.Count(text[counted:at], "\n"), at
		var raw json.RawMessage
		if err := d.Decode(&raw); err != nil {
			r.keep(Level{Line: number}, fmt.Errorf("the JSON is damaged, and the rest was not read: %w", err))
			return
		}
		r.readJSONLevel(raw, number)
	}
}

func (r *reader) readJSONLevel(text []byte, line int) {
	var in jsonLevel
	err := json.Unmarshal(text, &in)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
		if wrong.Field == "moves" || wrong.Field == "pushes" {
			err = nil // they are not read
		}
	}
	l := Level{Title: in.Title, Author: in.Author, Comment: in.Comment, Origin: in.Origin, Line: line}
	switch {
	case err != nil:
	case in.Version > version:
		err = fmt.Errorf("it is in version %d of the format, and needs a newer Unmask", in.Version)
	case in.Rows == nil:
		err = errors.New(`it has no "rows"`)
	default:
		l.Board, err = sokoban.FromRows(in.Rows)
	}
	if c := in.Collection; c != nil {
		r.Title, r.Author, r.Comment = c.Title, c.Author, c.Comment
	}
	if len(in.Games) == 0 && in.Solution != "" {
		in.Games = []Game{{Moves: in.Solution}}
	}
	for _, g := range in.Games {
		r.addGame(&l, g, line)
	}
	r.keep(l, err)
}

func (w *Writer) jsonLevel(l Level) error {
	out := jsonLevel{Title: l.Title, Rows: l.Board.Rows(), Author: l.Author, Comment: l.Comment, Games: l.Games, Origin: l.Origin, Version: version}
	out.Solution, _ = l.Solution()
	out.Pushes, out.Moves = sokoban.CountPushes(out.Solution), len(out.Solution)
	if c := (jsonCollection{w.pack.Title, w.pack.Author, w.pack.Comment}); w.count == 0 && c != (jsonCollection{}) {
		out.Collection = &c
	}
	line, err := json.Marshal(out)
	if err != nil {
		return err
	}
	w.buf.Write(bytes.TrimSuffix(line, []byte("}")))
	for _, key := range slices.Sorted(maps.Keys(l.Extra)) {
		field, err := json.Marshal(map[string]any{key: l.Extra[key]})
		if err != nil {
			return err
		}
		w.buf.WriteByte(',')
		w.buf.Write(field[1 : len(field)-1])
	}
	w.line("}")
	return nil
}
