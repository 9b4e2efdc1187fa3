package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/foreign"
)

// tileLabels are in the order of sokoban.Tile.
var tileLabels = []string{"Wall", "Floor", "Player", "Box", "Goal", "Box on a goal", "Player on a goal"}

// askLegend has the user say what each symbol of a file means, with its first board drawn as they choose.
func askLegend(s *window.Shell, unsure *foreign.LegendError, then func(*foreign.Legend)) {
	legend := unsure.Guess()
	preview := tiles.NewView(200)
	verdict := ui.NewText("")
	show := func() {
		b, err := legend.Board(unsure.Rows)
		preview.Set(nil)
		if err == nil {
			preview.Set(canvas.Scene{Board: b})
			err = b.Validate()
		}
		if err != nil {
			verdict.Set("Malformed: "+err.Error(), ui.Bad)
		} else {
			verdict.Set("The first board: "+LevelSize(b), ui.Plain)
		}
	}
	fields := container.NewVBox()
	lists := map[rune]*widget.Select{}
	for _, symbol := range unsure.Symbols {
		lists[symbol] = ui.Select(tileLabels, tileLabels[legend.Tiles[symbol]], func(label string) {
			legend.Tiles[symbol] = sokoban.Tile(slices.Index(tileLabels, label))
			show()
		})
		name := widget.NewLabelWithStyle(string(symbol), fyne.TextAlignCenter, fyne.TextStyle{Monospace: true, Bold: true})
		fields.Add(ui.Tight(ui.Columns([]float32{0, 1}, ui.Wide(36, name), ui.Bare(string(symbol), "What this symbol stands for.", lists[symbol]))))
	}
	fields.Add(ui.NewButton("Exchange box and goal", nil, func() {
		for symbol, list := range lists {
			if t := legend.Tiles[symbol]; t == sokoban.Box || t == sokoban.Goal {
				list.SetSelected(tileLabels[sokoban.Box+sokoban.Goal-t])
			}
		}
	}))
	show()
	var rows []string
	for _, row := range unsure.Rows[:min(len(unsure.Rows), 14)] {
		rows = append(rows, fmt.Sprintf("%.24s", row))
	}
	text := widget.NewLabelWithStyle(strings.Join(rows, "\n"), fyne.TextAlignLeading, fyne.TextStyle{Monospace: true})
	body := ui.Rows([]float32{0, 1}, window.Paragraph(ui.Sentence(unsure.Reason)+"."), ui.Columns([]float32{0, 0, 1},
		container.NewCenter(text), ui.Wide(210, fields), ui.Rows([]float32{1, 0}, preview, verdict)))
	s.Ask("What do the symbols mean?", ui.Wide(720, body), window.Choice{Label: "Cancel"}, window.Choice{Label: "Read the levels", Do: func() { then(legend) }})
}

const detect = "Tell from the file"

// encodings are listed by language, which people know better than the names in brackets.
var encodings = []string{
	"Western European (windows-1252)", "Central European (windows-1250)", "Cyrillic (windows-1251)", "Cyrillic (koi8-r)",
	"Greek (windows-1253)", "Turkish (windows-1254)", "Baltic (windows-1257)", "Japanese (shift_jis)", "Japanese (euc-jp)",
	"Simplified Chinese (gb18030)", "Traditional Chinese (big5)", "Korean (euc-kr)", "Unicode (utf-8)", "Unicode (utf-16le)",
}

// chosenEncoding is the name in the brackets, or "" for detect.
func chosenEncoding(list *widget.Select) string {
	_, name, _ := strings.Cut(list.Selected, "(")
	return strings.TrimSuffix(name, ")")
}

// askEncoding is for a file with text that does not fit the encoding that was tried.
func askEncoding(s *window.Shell, tried string, without func(), then func(encoding string)) {
	list := ui.Select(encodings, encodings[0], nil)
	reason := window.Paragraph("Some titles or notes are not in " + cmp.Or(tried, "UTF-8") + ". Choose the language that they were written in.")
	body := container.NewVBox(reason, ui.Row("Encoding", "How the file stores letters other than A to Z.", list))
	s.Ask("Which encoding?", ui.Wide(480, body),
		window.Choice{Label: "Cancel"},
		window.Choice{Label: "Leave that text out", Do: without},
		window.Choice{Label: "Read the levels", Do: func() { then(chosenEncoding(list)) }})
}

// AskHowToRead is for a file whose tiles or encoding were told wrongly.
func AskHowToRead(s *window.Shell, name string, then func(level.Options)) {
	legend := ui.Select(append([]string{detect}, foreign.LegendNames()...), detect, nil)
	encoding := ui.Select(append([]string{detect}, encodings...), detect, nil)
	own := ui.NewEntry(1)
	own.PlaceHolder = "wall=W,box=B,goal=T"
	body := container.NewVBox(
		ui.Row("Tiles", "Which program's symbols the file has. With xsb, a ? stays a cell to fill.", legend),
		ui.Row("Or your own", "A symbol for each of "+strings.Join(foreign.TileNames(), ", ")+" that differs from the usual one.", own),
		ui.Row("Encoding", "Choose one if titles come out garbled.", encoding))
	s.Confirm(fmt.Sprintf("How to read %.40s", name), ui.Wide(440, body), "Open", func() (err error) {
		o := level.Options{Encoding: chosenEncoding(encoding)}
		if text := cmp.Or(strings.TrimSpace(own.Text), legend.Selected); text != detect {
			o.Legend, err = foreign.ParseLegend(text)
		}
		if err == nil {
			then(o)
		}
		return err
	})
}
