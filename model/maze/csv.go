package maze

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

var columns = []string{"source", "question", "answer", "rating"}

// A title or notes may fill this many lines above the header.
const maxPreamble = 100

// header describes a CSV file.
type header struct {
	separator rune
	names     []string // of its columns, in lower case
	lines     int      // before body
	body      string
}

// findHeader finds the line that names the columns, or else a first record that
// is laid out as the benchmark's.
func findHeader(text string) (header, bool) {
	for n := 0; n < maxPreamble && text != ""; n++ {
		line, rest, _ := strings.Cut(text, "\n")
		for _, separator := range ",;\t|" {
			fields := strings.SplitN(line, string(separator), 1000)
			names := make([]string, len(fields))
			for i, f := range fields {
				names[i] = strings.ToLower(strings.Trim(f, " \t\"'"))
			}
			if slices.Contains(names, "question") {
				return header{separator, names, n + 1, rest}, true
			}
			if len(fields) > 1 {
				if _, _, err := parseField(strings.Trim(fields[1], `"`)); err == nil && len(fields[1]) >= minFoldedCells {
					return header{separator, columns, n, text}, true
				}
			}
		}
		text = rest
	}
	return header{}, false
}

func readCSV(h header, into *collection) error {
	r := csv.NewReader(strings.NewReader(h.body))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = h.separator, -1, true
	for line := range strings.Lines(h.body) {
		// The reader spends some 50 bytes on each field of a record.
		if strings.Count(line, string(h.separator)) > maxColumns {
			return fmt.Errorf("a row has more than %d columns", maxColumns)
		}
	}
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var e Entry
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			e = Entry{Line: h.lines + bad.StartLine, Err: bad.Err}
		} else if err != nil {
			return err
		} else if h.skips(record) {
			continue
		} else {
			e = h.entry(record)
			line, _ := r.FieldPos(0)
			e.Line = h.lines + line
		}
		if err := into.add(e); err != nil {
			return err
		}
	}
}

// maxColumns is as many as a spreadsheet has.
const maxColumns = 1 << 14

// skips reports whether a record is empty, or a header again, as where files
// were joined end to end.
func (h header) skips(record []string) bool {
	return strings.EqualFold(strings.TrimSpace(h.get(record, "question")), "question") ||
		!slices.ContainsFunc(record, func(f string) bool { return strings.TrimSpace(f) != "" })
}

func (h header) get(record []string, column string) string {
	if i := slices.Index(h.names, column); i >= 0 && i < len(record) {
		return record[i]
	}
	return ""
}

func (h header) entry(record []string) Entry {
	e := Entry{Source: h.get(record, "source"), Rating: strings.TrimSpace(h.get(record, "rating"))}
	question, answer := h.get(record, "question"), h.get(record, "answer")
	var err error
	if e.Maze, _, err = parseField(question); err != nil {
		e.Err = fmt.Errorf("question: %w", err)
	} else if strings.TrimSpace(answer) != "" {
		if e.Answer, err = e.parseAnswer(answer); err != nil {
			e.Err = fmt.Errorf("answer: %w", err)
		}
	}
	if e.Err != nil {
		e.unread = question
	}
	return e
}

// parseAnswer accepts marks on walls, which are for the checker to judge.
func (m Maze) parseAnswer(field string) (Answer, error) {
	shown, a, err := parseField(field)
	if err != nil {
		return nil, err
	}
	if a == nil {
		a = make(Answer, shown.Cells())
	}
	for cell := range min(m.Cells(), shown.Cells()) {
		shown.Walls[cell] = shown.Walls[cell] || a[cell] && m.Walls[cell]
	}
	if !shown.Equal(m) {
		return nil, errors.New("its walls or ends differ from the question's")
	}
	return a, nil
}
