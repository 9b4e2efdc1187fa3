package maze

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxPreamble = 100     // lines of titles or notes above the header
	maxColumns  = 1 << 14 // as many as a spreadsheet has
)

func isQuestion(title string) bool { return nameOf(title) == "question" }

// readCSV reads text if it has a line that names the columns, or else a first
// record that is laid out as the benchmark's.
func (f *file) readCSV(text string) (isCSV bool, err error) {
	remark := 0 // the first line of text above the header
	for n := 0; n < maxPreamble && text != ""; n++ {
		line, rest, _ := strings.Cut(text, "\n")
		for _, separator := range ",;\t|" {
			fields := strings.SplitN(line, string(separator), 1000)
			if slices.ContainsFunc(fields, isQuestion) {
				f.passOver(remark)
				return true, f.readRecords(newLayout(separator, titlesOf(line, separator)), rest, n+1)
			}
			if len(fields) > 1 && len(fields[1]) >= minFoldedCells && isField(strings.Trim(fields[1], `"`)) {
				f.passOver(remark)
				return true, f.readRecords(newLayout(separator, columns), text, n)
			}
		}
		if remark == 0 && strings.Trim(line, " ,;\t|") != "" && !strings.HasPrefix(line, "sep=") {
			remark = n + 1
		}
		text = rest
	}
	return false, nil
}

// titlesOf cuts a header as its records will be cut, unless its quotes are astray.
func titlesOf(line string, separator rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma = separator
	if strings.Count(line, string(separator)) < maxColumns {
		if titles, err := r.Read(); err == nil && slices.ContainsFunc(titles, isQuestion) {
			return titles
		}
	}
	return strings.SplitN(line, string(separator), maxColumns)
}

// readRecords reads the text that follows so many lines.
func (f *file) readRecords(l *layout, text string, above int) error {
	for line := range strings.Lines(text) {
		// The reader spends some 50 bytes on each field of a record.
		if strings.Count(line, string(l.separator)) > maxColumns {
			return fmt.Errorf("a row has more than %d columns", maxColumns)
		}
	}
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = l.separator
	r.FieldsPerRecord = -1
	for written := l.answered(); ; {
		from := r.InputOffset()
		record, err := r.Read()
		var e Entry
		switch bad, isBad := errors.AsType[*csv.ParseError](err); {
		case isBad:
			e = Entry{Line: above + bad.StartLine, Err: bad.Err}
			e.row.cells = map[string]string{"question": cleanText(strings.Trim(text[from:r.InputOffset()], "\n"))}
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case blank(strings.Join(record, "")), isQuestion(l.cell(record, "question")): // a header again, where files were joined
			continue
		default:
			line, _ := r.FieldPos(0)
			e = l.entry(record, f.questionsOnly)
			e.Line = above + line
		}
		e.row.layout = written
		if err := f.add(e); err != nil {
			return err
		}
	}
}

func (l *layout) cell(record []string, key string) string {
	if i := slices.Index(l.keys, key); i >= 0 && i < len(record) {
		return record[i]
	}
	return ""
}

func (l *layout) entry(record []string, forgiveAnswer bool) Entry {
	e := Entry{Source: l.cell(record, "source"), Rating: strings.TrimSpace(l.cell(record, "rating"))}
	var err error
	if e.Maze, _, err = parseField(l.cell(record, "question")); err != nil {
		e.Err = fmt.Errorf("question: %w", err)
	} else if answer := l.cell(record, "answer"); !blank(answer) {
		if e.Answer, err = e.parseAnswer(answer); err != nil && !forgiveAnswer && !isPlaceholder(answer) {
			e.Err = fmt.Errorf("answer: %w", err)
		}
	}
	for len(record) > len(l.keys) && blank(record[len(record)-1]) {
		record = record[:len(record)-1]
	}
	e.row = row{cells: map[string]string{}, whole: true}
	for i, cell := range record {
		if i >= len(l.keys) {
			e.row.beyond = append(e.row.beyond, cleanText(cell))
		} else if isOwn(l.keys[i]) || e.Err != nil && (l.keys[i] == "question" || l.keys[i] == "answer") {
			e.row.cells[l.keys[i]] = cleanText(cell)
		}
	}
	return e
}

// isPlaceholder tells words such as TODO, which stand for no answer, from a damaged one.
func isPlaceholder(answer string) bool { return isTitle(answer) || strings.Trim(answer, "X+ ") == "" }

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
