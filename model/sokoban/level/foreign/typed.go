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

// typed reads XSB, SOK, Boxoban and whatever else has its boards typed out, in five stages:
//
//	margins.go   takes off row numbers and double spacing
//	row.go       tells how much each line looks like a row of a board
//	page.go      divides the lines into blocks of rows, and the gaps of text between them
//	fragment.go  tells whether a block is a whole board
//	headings.go  gives the lines of each gap to the board above or to that below, with series.go and titles.go
func (o Options) typed(text string) (*File, error) {
	lines := singleSpaced(xsb.Lines(textfile.Ungrid(text)))
	unnumber(lines)
	start := lines[:min(len(lines), sampleLines, 1+strings.Count(startOf(text), "\n"))]
	ours := xsb.HasKey(lines, "legend") || xsb.HasKey(start, "origin")
	if ours {
		o.Legend = cmp.Or(o.Legend, Usual)
	}
	pageOf := func(lines []xsb.Line, g *Legend) page {
		if !ours && rulesPartBoards(start, g) {
			lines = withoutRules(lines, g)
		}
		return divide(lines, g)
	}
	f := &File{}
	g, err := o.chooseLegend(f, func(g *Legend) []Record { return pageOf(start, g).sample() })
	if err != nil {
		return nil, err
	}
	p := pageOf(lines, g)
	h := headingsOf(p.gaps)
	if h.below && h.titled {
		f.notice("the titles were taken from under the boards")
	}
	if p.stray > 0 {
		f.notice("line %d and the next look like rows, but make no board and were read as text", p.stray)
	}
	f.Header.Notes, _ = h.cut(p, 0)
	f.Records = p.records(h)
	return f, nil
}

// rulesPartBoards reports whether more boards are closed if a line such as "-----" parts them than if it is a row.
func rulesPartBoards(lines []xsb.Line, g *Legend) bool {
	closed := func(lines []xsb.Line) int {
		return count(divide(lines, g).sample(), func(b sokoban.Board) bool { return wellFormed(b) && b.Enclosed() })
	}
	return slices.ContainsFunc(lines, isRule) && closed(withoutRules(lines, g)) > closed(lines)
}

func withoutRules(lines []xsb.Line, g *Legend) []xsb.Line {
	lines = slices.Clone(lines)
	for i, l := range lines {
		if tiles, _ := g.respell(l.Text); isRule(l) && !strings.Contains(tiles, "#") {
			lines[i].Text = ""
		}
	}
	return lines
}

// sample is the first records, for the sake of their boards.
func (p page) sample() []Record { return sample(p.records(headings{})) }

// records gives each block the text that belongs to it. A board in other tiles is among the text, and is reported.
func (p page) records(h headings) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		var heading []xsb.Line
		for i, gap := range p.gaps {
			records := pictures(gap)
			under, next := h.cut(p, i)
			if i > 0 {
				r := p.record(i - 1)
				r.Title, r.Notes = h.takeTitle(heading, p.blocks[i-1].remarks, under)
				records = slices.Insert(records, 0, r)
			}
			for _, r := range records {
				if !yield(r) {
					return
				}
			}
			heading = next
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
		return rowOf(l, Usual).kind != notRow || looksLikeRow(l.Text) || isRule(l)
	})
}

// ReadsAsBoard reports whether rows would be taken for one board.
func ReadsAsBoard(rows []string) bool {
	blocks := divide(xsb.Lines(strings.Join(rows, "\n")), Usual).blocks
	return len(blocks) == 1 && len(blocks[0].lines) == len(rows)
}
