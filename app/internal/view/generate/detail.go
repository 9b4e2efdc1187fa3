package generate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/sokoban/generate/gallery"
)

// sampleDetail shows one generated board large, with its two films.
type sampleDetail struct {
	body  fyne.CanvasObject
	entry *gallery.Entry // nil if none is selected
	film  canvas.Film

	title, verdict, facts *ui.Text
	story                 *ui.Note
	board                 *tiles.View
	tabs                  *ui.Tabs
	scrubber              *ui.Scrubber
	tint                  *widget.Check
	scale                 fyne.CanvasObject // the key to the tint
}

const solutionTab = 1

func newSampleDetail(s *window.Shell, actions fyne.CanvasObject) *sampleDetail {
	d := &sampleDetail{title: ui.Title(""), verdict: ui.NewText("", ui.Bold, ui.Whole), facts: ui.NewText(""), story: ui.NewNote(""), board: tiles.NewView(160)}
	d.scrubber = s.NewScrubber(d.seek)
	d.tabs = ui.NewTabs(func(int) {
		d.show(d.entry)
		d.scrubber.Play()
	}, "Unmasking", "Solution")
	var tint fyne.CanvasObject
	tint, d.tint = ui.Check("Confidence", "Tints each cell by how unsure the model was when it drew it: the pinker, the less sure.", false, func(on bool) {
		ui.Show(on, d.scale)
		d.body.Refresh()
		if d.entry != nil {
			d.film = d.filmOf(d.tabs.Chosen())
			at := d.scrubber.At()
			if on && d.entry.Film != nil && d.tabs.Chosen() != solutionTab {
				at = min(at, unmaskingFrames(d.entry)-1) // later frames have nothing to tint
			}
			d.scrubber.Seek(at)
		}
	})
	ramp := tiles.NewView(16)
	ramp.Set(canvas.ConfidenceScale())
	d.scale = container.NewCenter(container.NewHBox(ui.Caption("100% sure", ui.Whole), ui.Wide(11*16, ramp), ui.Caption("0% sure", ui.Whole)))
	d.scale.Hide()
	d.body = ui.Card(ui.Rows([]float32{0, 1, 0, 0},
		container.NewVBox(ui.Columns([]float32{1, 0}, d.title, d.verdict), d.facts),
		d.board, d.scale,
		container.NewVBox(ui.Tall(38, d.story), ui.Columns([]float32{1, 0}, d.tabs, tint), d.scrubber, actions)))
	return d
}

func (d *sampleDetail) filmOf(tab int) canvas.Film {
	if tab == solutionTab {
		return canvas.Playthrough(canvas.Finished(d.entry.Sample, d.tint.Checked), d.entry.Result.Solution)
	}
	return canvas.Unmasking(d.entry.Sample, d.tint.Checked)
}

func (d *sampleDetail) seek(frame int) {
	picture := d.film.Frame(frame)
	if e := d.entry; e.Film != nil && d.tabs.Chosen() != solutionTab {
		d.story.SetText(frameStory(e, frame))
		if frame == len(e.Film)-1 {
			picture = canvas.Scene{Board: e.Board} // cut to its own size
		}
	}
	d.board.Set(picture)
}

// show rests on the finished board, where one film ends and the other begins.
func (d *sampleDetail) show(e *gallery.Entry) {
	d.entry = e
	if e == nil {
		d.title.SetText("No level selected")
		d.verdict.SetText("")
		d.facts.SetText("")
		d.story.SetText("")
		d.board.Set(nil)
		d.scrubber.Load(0, 0, 0)
		return
	}
	d.title.SetText("Level " + e.Title)
	d.showFacts()
	d.story.SetText(story(e))
	ui.Enable(e.Film == nil || unmaskingFrames(e) > 0, d.tint)
	d.film = d.filmOf(d.tabs.Chosen())
	rest := d.film.Frames - 1
	if d.tabs.Chosen() == solutionTab {
		rest = 0
	}
	d.scrubber.Load(d.film.Frames-1, rest, d.film.Delay)
	d.scrubber.Seek(rest)
}

// showFacts follows the entry's rating, which comes later than the entry.
func (d *sampleDetail) showFacts() {
	e := d.entry
	if e == nil {
		return
	}
	d.verdict.Set(verdict(e))
	if e.Rating.Rated() {
		d.verdict.Set(e.Rating.Word()+", "+e.Rating.Figure(), ui.Accent)
	}
	d.facts.SetText(facts(e))
}
