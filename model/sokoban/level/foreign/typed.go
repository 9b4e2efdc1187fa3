package foreign

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// typed reads XSB, SOK, Boxoban and whatever else has its boards typed out, in four steps:
//
//	margins.go   takes off row numbers and double spacing
//	layout.go    divides the lines into blocks of rows, and the gaps of text between them
//	fragment.go  tells whether a block is a whole board
//	headings.go  gives the lines of each gap to the board above or to that below
func (o Options) typed(text string) (*File, error) {
	lines := singleSpaced(xsb.Lines(textfile.Ungrid(text)))
	unnumber(lines)
	start := lines[:min(len(lines), sampleLines, 1+strings.Count(text[:min(len(text), sampleBytes)], "\n"))]
	// A line such as "-----" parts boards if that closes more of them than taking it for a row.
	ruled := map[*Legend]bool{}
	closed := func(b sokoban.Board) bool { return wellFormed(b) && b.Enclosed() }
	try := func(g *Legend) []Record {
		records := sample(layout{legend: g}.records(start, &File{}))
		if n := count(records, closed); n < len(records) {
			if parted := sample(layout{legend: g, ruled: true}.records(start, &File{})); count(parted, closed) > n {
				ruled[g] = true
				return parted
			}
		}
		return records
	}
	if xsb.HasKey(lines, "legend") || xsb.HasKey(start, "origin") { // Unmask wrote it
		o.Legend = cmp.Or(o.Legend, Usual)
	} else if o.Legend != nil {
		try(o.Legend)
	}
	f := &File{}
	g, err := o.chooseLegend(f, try)
	f.Records = layout{g, ruled[g]}.records(lines, f)
	return f, err
}

// records finds the boards, decides which text is whose, and gives f its header.
func (c layout) records(lines []xsb.Line, f *File) iter.Seq[Record] {
	p := c.page(lines)
	headings := decideHeadings(p.gaps)
	if headings.below && headings.titled {
		f.Notices = append(f.Notices, "the titles were taken from under the boards")
	}
	if p.stray > 0 {
		f.Notices = append(f.Notices, fmt.Sprintf("line %d and the next look like rows, but make no board and were read as text", p.stray))
	}
	var first heading
	f.Header.Notes, first = headings.cut(p, 0)
	return func(yield func(Record) bool) {
		head := first
		for i, gap := range p.gaps {
			if i > 0 {
				r := p.record(i - 1)
				notes, next := headings.cut(p, i)
				r.Title, notes = headings.title(head, notes)
				r.Notes = slices.Concat(head.notes, p.blocks[i-1].remarks, notes)
				head = next
				if !yield(r) {
					return
				}
			}
			for _, picture := range pictures(gap) {
				if !yield(picture) {
					return
				}
			}
		}
	}
}

// record reads the board of a block.
func (p page) record(i int) Record {
	k := p.blocks[i]
	b, at, err := xsb.ParseBoard(k.tiles)
	r := Record{Line: k.lines[at].Number, Rows: make([]string, len(k.lines)), Board: b, Err: err}
	for y, l := range k.lines {
		r.Rows[y] = l.Text
	}
	if err == nil {
		r.Doubt, r.Err = p.checkWhole(b, i)
	} else if _, unknown := p.legend.respell(r.Rows[at]); unknown != 0 {
		r.Err = fmt.Errorf("%q is not a tile of the legend %s", unknown, p.legend)
	}
	return r
}

// ReadsAsText reports whether lines would be taken for neither a board, in any tiles, nor a part or a parting of one.
func ReadsAsText(lines []xsb.Line) bool {
	return pictures(lines) == nil && !slices.ContainsFunc(lines, func(l xsb.Line) bool {
		return layout{legend: Usual}.row(l).kind != notRow || looksLikeRow(l.Text) || isRule(l)
	})
}

// ReadsAsBoard reports whether rows would be taken for one board.
func ReadsAsBoard(rows []string) bool {
	blocks := layout{legend: Usual}.page(xsb.Lines(strings.Join(rows, "\n"))).blocks
	return len(blocks) == 1 && len(blocks[0].lines) == len(rows)
}
