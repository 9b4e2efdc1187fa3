package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
)

// jobRow is a job's place in the status bar.
type jobRow struct {
	box      *fyne.Container
	label    string
	measured bool // the job knows its total
	text     *ui.Text
	meter    *ui.Meter
	stop     *ui.Button
}

// add puts a row on the left, so that a second click on its Stop, once it is gone,
// does not land on that of a longer job.
func (b *statusBar) add(label string, stop func()) *jobRow {
	r := &jobRow{label: label, text: ui.NewText(label + "…"), meter: ui.NewMeter(), stop: ui.NewButton("", theme.MediaStopIcon(), stop)}
	r.text.Align, r.stop.Importance = fyne.TextAlignTrailing, widget.LowImportance
	r.box = ui.Columns([]float32{4, 1, 0}, r.text, r.meter, r.stop)
	b.alert.Hide()
	b.jobs = slices.Insert(b.jobs, 0, r)
	b.arrange()
	return r
}

func (b *statusBar) remove(r *jobRow) {
	if i := slices.Index(b.jobs, r); i >= 0 {
		b.jobs = slices.Delete(b.jobs, i, i+1)
		b.arrange()
	}
}

func (b *statusBar) crowded() bool { return len(b.jobs) > 2 }

// arrange lays the rows out. In a crowd they keep only their words and an icon.
func (b *statusBar) arrange() {
	b.rows.Objects = nil
	for _, r := range b.jobs {
		if r.stop.Text, r.stop.Tip = "Stop", ""; b.crowded() {
			r.stop.Text, r.stop.Tip = "", "Stop: "+r.label
		}
		ui.Show(r.measured && !b.crowded(), r.meter)
		b.rows.Objects = append(b.rows.Objects, r.box)
	}
	ui.Show(len(b.jobs) > 0, b.rows)
	ui.Show(!b.crowded() || b.message.Text != "", b.message)
	b.bar.Refresh()
}

func (b *statusBar) progress(r *jobRow, done, total int, detail string) {
	if r.stop.Disabled() {
		return
	}
	if detail == "" && total > 0 {
		detail = ui.Count(done) + " of " + ui.Count(total)
	}
	if detail != "" {
		r.text.SetText(r.label + ": " + detail)
	}
	if r.measured != (total > 0) {
		r.measured = total > 0
		b.arrange()
	}
	r.meter.Set(float64(done) / float64(max(total, 1)))
}

func (r *jobRow) stopping() {
	if r != nil {
		r.text.SetText(r.label + ": stopping…")
		r.stop.Disable()
	}
}
