package level

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level/foreign"
)

const (
	version      = 1               // of the JSON that the writers produce
	documentMark = "unmask-levels" // tells our JSON document from other programs'
)

type jsonLevel struct {
	Title      foreign.LooseText `json:"title"`
	Rows       []string          `json:"rows"`
	Width      int               `json:"width,omitempty"` // these two only in a document
	Height     int               `json:"height,omitempty"`
	Author     string            `json:"author,omitempty"`
	Comment    string            `json:"comment,omitempty"`
	Solution   string            `json:"solution,omitempty"` // the best of Games, for scripts
	Pushes     int               `json:"pushes,omitempty"`
	Moves      int               `json:"moves,omitempty"`
	Games      []Game            `json:"games,omitempty"`
	Origin     *Origin           `json:"origin,omitempty"`
	Collection jsonHeader        `json:"collection,omitzero"` // on the first line only
	Version    int               `json:"version"`
}

var jsonFields = strings.Fields("title rows width height author comment solution pushes moves games origin collection version")

func isJSONField(key string) bool { return slices.Contains(jsonFields, strings.ToLower(key)) }

type jsonHeader struct {
	Format  string `json:"format,omitempty"` // these two only in a document
	Version int    `json:"version,omitempty"`
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Comment string `json:"comment,omitempty"`
}

var jsonStart = regexp.MustCompile(`^(\[*\{"|\[+"|\[\[+\d)`)

// isJSON looks for an object, or an array of them or of rows.
func isJSON(text string) bool {
	return jsonStart.MatchString(strings.Join(strings.Fields(text[:min(len(text), 256)]), ""))
}

// readJSON reads our own lines and documents, which have a version, and has any other JSON searched.
func (r *reader) readJSON(text string) error {
	values := foreign.Nodes(text)
	var first struct {
		jsonHeader
		Rows []string `json:"rows"`
	}
	for n := range values {
		_ = json.Unmarshal(n.Raw, &first) // other JSON leaves it empty
		break
	}
	isDocument := first.Format == documentMark
	switch {
	case isDocument && first.Version > version:
		return checkVersion(first.Version)
	case isDocument:
		r.Title, r.Author, r.Comment = first.Title, first.Author, first.Comment
	case first.Rows == nil:
		err := r.readRecords(r.guess.JSON(values))
		r.unlike = "it is another program's JSON, of which only the levels are read"
		return err
	case first.Version <= 0:
		return r.readRecords(r.guess.JSON(values))
	}
	for value := range values {
		for n := range levelsOf(value, isDocument) {
			l := Level{Line: n.Line}
			rows, lost := r.readFields(&l, n.Raw)
			if lost == nil {
				l.Board, lost = sokoban.FromRows(rows)
			}
			if err := r.keep(l, lost); err != nil {
				return err
			}
		}
	}
	return nil
}

// levelsOf gives the levels of a document. Any other value stands for itself.
func levelsOf(value foreign.Node, isDocument bool) iter.Seq[foreign.Node] {
	if isDocument {
		for field := range value.Children() {
			if field.Key == "levels" {
				return field.Children()
			}
		}
	}
	return slices.Values([]foreign.Node{value})
}

// readFields gives l all that an object with "rows" says of it but the board.
func (r *reader) readFields(l *Level, raw []byte) (rows []string, err error) {
	var in jsonLevel
	strict := json.NewDecoder(bytes.NewReader(raw))
	strict.DisallowUnknownFields() // so that one pass is enough where there are none
	if strict.Decode(&in) != nil || int(strict.InputOffset()) < len(raw) {
		in = jsonLevel{}
		err = json.Unmarshal(raw, &in)
		l.Extra = extraFields(raw)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
		if slices.Contains([]string{"moves", "pushes", "width", "height"}, wrong.Field) {
			err = nil // they are not read
		}
	}
	l.Title = cmp.Or(string(in.Title), l.Title)
	l.Author = in.Author
	l.Comment = cmp.Or(in.Comment, l.Comment)
	l.Origin = in.Origin
	l.Games = in.Games
	if in.Solution != "" && !slices.ContainsFunc(in.Games, func(g Game) bool { return strings.EqualFold(strings.ReplaceAll(g.Moves, "*", ""), in.Solution) }) {
		l.Games = append(l.Games, Game{Moves: in.Solution})
	}
	if c := in.Collection; c != (jsonHeader{}) {
		r.Title, r.Author, r.Comment = c.Title, c.Author, c.Comment
	}
	if err == nil && in.Rows == nil {
		err = errors.New(`it has no "rows"`)
	}
	return in.Rows, cmp.Or(err, checkVersion(in.Version))
}

// extraFields are those of an object that a Level has no other place for.
func extraFields(raw []byte) map[string]any {
	extra := map[string]any{}
	for field := range (foreign.Node{Raw: raw}).Children() {
		if !isJSONField(field.Key) {
			extra[field.Key] = field.Raw
		}
	}
	return extra
}

func checkVersion(v int) error {
	if v > version {
		return fmt.Errorf("it is in version %d of the format, and needs a newer Unmask", v)
	}
	return nil
}

// documentHeader opens a document, which has a line for each level.
func (w *Writer) documentHeader() {
	header, _ := json.MarshalIndent(jsonHeader{documentMark, version, w.pack.Title, w.pack.Author, w.pack.Comment}, "", "  ") // strings cannot fail
	fmt.Fprintf(&w.buf, "%s,\n  \"levels\": [", bytes.TrimSuffix(header, []byte("\n}")))
}

func (w *Writer) jsonLevel(l Level) error {
	out := jsonLevel{Title: foreign.LooseText(l.Title), Rows: l.Board.Rows(), Author: l.Author, Comment: l.Comment, Games: l.Games, Origin: l.Origin, Version: version}
	out.Solution, _ = l.Solution()
	out.Pushes = sokoban.CountPushes(out.Solution)
	out.Moves = len(out.Solution)
	before, after := "", "\n"
	if w.format == JSON {
		out.Width, out.Height = l.Board.Width, l.Board.Height
		before, after = strings.Repeat(",", min(w.count, 1))+"\n    ", ""
	} else if w.count == 0 {
		out.Collection = jsonHeader{Title: w.pack.Title, Author: w.pack.Author, Comment: w.pack.Comment}
	}
	object, err := json.Marshal(out)
	if err != nil {
		return err
	}
	extra := maps.Clone(l.Extra)
	maps.DeleteFunc(extra, func(key string, _ any) bool { return isJSONField(key) }) // no key may come twice
	if len(extra) > 0 {
		var more []byte
		if more, err = json.Marshal(extra); err == nil {
			object = fmt.Appendf(object[:len(object)-1], ",%s", textfile.Printable(string(more[1:])))
		}
	}
	fmt.Fprintf(&w.buf, "%s%s%s", before, object, after)
	return err
}
