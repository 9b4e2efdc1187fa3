package foreign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode"

	"unmask/model/sokoban/level/internal/xsb"
)

// Node is a JSON value, with its key if it is in an object.
type Node struct {
	Key  string
	Raw  json.RawMessage
	Line int
}

// Nodes gives the lines of JSON lines, or the values of any other JSON, such as jq prints. One that is damaged comes as it is.
func Nodes(text string) iter.Seq[Node] {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	twoObjects := strings.HasPrefix(first, `{"`) && strings.HasPrefix(rest, `{"`) // of which the first may be damaged
	byLine := json.Valid([]byte(first)) || twoObjects && !json.Valid([]byte(text))
	return func(yield func(Node) bool) {
		line := 1
		for rest := text; strings.TrimSpace(rest) != ""; {
			start := len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
			line += strings.Count(rest[:start], "\n")
			value := rest[start:]
			if byLine {
				value, _, _ = strings.Cut(value, "\n")
			} else if d := json.NewDecoder(strings.NewReader(value)); d.Decode(new(json.RawMessage)) == nil {
				value = value[:d.InputOffset()]
			}
			fence := strings.HasPrefix(value, "```") // around JSON that was pasted from a chat
			if !fence && !yield(Node{Raw: []byte(strings.TrimSpace(value)), Line: line}) {
				return
			}
			line += strings.Count(value, "\n")
			rest = rest[start+len(value):]
		}
	}
}

func (n Node) is(opening byte) bool { return len(n.Raw) > 0 && n.Raw[0] == opening }

// Children gives an array's or an object's values in order. The JSON is valid.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.is('[') && !n.is('{') {
			return
		}
		d := json.NewDecoder(bytes.NewReader(n.Raw))
		_, _ = d.Token()
		child := Node{Line: n.Line}
		for counted := 0; d.More(); {
			if n.is('{') {
				key, _ := d.Token()
				child.Key, _ = key.(string)
			}
			child.Raw = nil
			if d.Decode(&child.Raw) != nil {
				return
			}
			start := int(d.InputOffset()) - len(child.Raw)
			child.Line += bytes.Count(n.Raw[counted:start], []byte("\n"))
			counted = start
			if !yield(child) {
				return
			}
		}
	}
}

// LooseText is a string that may be written as a number.
type LooseText string

// UnmarshalJSON keeps a number as it was written.
func (t *LooseText) UnmarshalJSON(data []byte) error {
	if xsb.Only(string(data[:1]), xsb.Digits+"-") {
		*t = LooseText(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

// value finds the board that a node draws: as one string, a string for each row, or an array for each.
func (n Node) value() value {
	var text LooseText
	var rows []string
	var grid [][]LooseText
	switch {
	case len(n.Raw) > 32*xsb.MaxCells, n.is('{'):
	case json.Unmarshal(n.Raw, &text) == nil:
		return value{n.Key, string(text), rowsIn(string(text))}
	case json.Unmarshal(n.Raw, &rows) == nil:
		if len(rows) > 0 && rowsIn(rows[0]) != nil { // each is a board
			rows = nil
		}
	case json.Unmarshal(n.Raw, &grid) == nil:
		rows = make([]string, len(grid))
		for i, row := range grid {
			for _, cell := range row {
				if len([]rune(visible(string(cell)))) > 1 {
					return value{key: n.Key}
				}
				rows[i] += cmp.Or(string(cell), " ")
			}
		}
	}
	if !fewSymbols(rows) {
		rows = nil
	}
	return value{key: n.Key, rows: rows}
}

// JSON searches any JSON for boards. The nodes are its lines, or its only value.
func (o Options) JSON(nodes iter.Seq[Node]) (*File, error) {
	f := &File{}
	return o.withBoards(f, func(yield func(Record) bool) {
		s := search{header: &f.Header, yield: yield}
		for n := range nodes {
			if err := json.Unmarshal(n.Raw, new(json.RawMessage)); err != nil {
				s.emit(Record{Line: n.Line, Err: err})
			} else if !s.visit(n, 0) {
				s.emit(Record{Line: n.Line, Err: errNoBoard})
			}
			if s.stopped {
				return
			}
		}
	})
}

var errNoBoard = errors.New("no board was found in it")

// deepest bounds the search, which reads a value once for each array or object around it.
const deepest = 6

type search struct {
	header  *Record
	yield   func(Record) bool
	stopped bool
}

func (s *search) emit(r Record) { s.stopped = s.stopped || !s.yield(r) }

// visit emits the levels in a value, and reports whether it met any. An object is a pack if it
// has "levels", and one level if it has a board under a usual key, or just one beside a title.
func (s *search) visit(n Node, depth int) bool {
	if v := n.value(); v.rows != nil {
		s.emit(Record{Line: n.Line, Title: n.Key, Rows: v.rows})
		return true
	}
	if !n.is('{') {
		return s.visitChildren(n, depth)
	}
	var all values
	var levels Node
	var ours []string
	for child := range n.Children() {
		if len(all) == sampleBoards { // so many keys are titles
			return s.visitChildren(n, depth)
		}
		all = append(all, child.value())
		if strings.EqualFold(child.Key, "levels") && (child.is('[') || child.is('{')) {
			levels = child
		} else if strings.EqualFold(child.Key, "rows") && json.Unmarshal(child.Raw, &ours) != nil {
			ours = nil
		}
	}
	board := all.board()
	r := all.record(n.Line)
	switch {
	case levels.Raw != nil:
		if depth == 0 {
			*s.header = Record{Title: r.Title, Author: r.Author, Comment: r.Comment}
		}
		return s.visitChildren(levels, depth+1)
	case ours != nil:
		r.Rows = ours
		r.JSON = n.Raw
	case board < 0:
		return s.visitChildren(n, depth)
	case slices.Contains(boardKeys, strings.ToLower(all[board].key)):
	case r.Title == "", all[board+1:].board() >= 0: // its keys are titles
		return s.visitChildren(n, depth)
	}
	r.Title = cmp.Or(r.Title, n.Key)
	s.emit(r)
	return true
}

// visitChildren also reports an array's items that have no board, where others have.
func (s *search) visitChildren(n Node, depth int) (met bool) {
	var barren []int
	for child := range n.Children() {
		if s.stopped || depth >= deepest {
			break
		}
		if s.visit(child, depth+1) {
			met = true
		} else if n.is('[') && (child.is('{') || child.is('[')) {
			barren = append(barren, child.Line)
		}
		for ; met && len(barren) > 0; barren = barren[1:] {
			s.emit(Record{Line: barren[0], Err: errNoBoard})
		}
	}
	return met
}
