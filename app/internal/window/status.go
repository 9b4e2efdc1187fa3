package window

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
)

// statusBar holds the last message and a row for each running job, and above
// them the last error, which stays until it is dismissed or outdated.
type statusBar struct {
	bar, alert *fyne.Container
	message    *ui.Text
	problem    *widget.Label
	rows       *fyne.Container
}

func newStatusBar() *statusBar {
	b := &statusBar{message: ui.NewText(""), problem: widget.NewLabel(""), rows: container.NewGridWithRows(1)}
	b.message.Tone, b.problem.Wrapping = ui.Muted, fyne.TextWrapWord
	b.rows.Hide()
	b.bar = ui.Tall(34, container.NewStack(ui.NewFill(ui.Rail, "", 0), ui.Pad(ui.Gap, 2, ui.Columns([]float32{2, 3}, b.message, b.rows))))
	dismiss := container.NewCenter(ui.NewButton("Dismiss", nil, func() { b.alert.Hide() }).WithTip("Escape"))
	b.alert = container.NewStack(ui.NewFill(ui.Surface, ui.Bad, 0),
		ui.Pad(ui.Gap, 4, container.NewBorder(nil, nil, widget.NewIcon(theme.NewErrorThemedResource(theme.ErrorIcon())), dismiss, b.problem)))
	b.alert.Hide()
	return b
}

// say puts a message in the status bar, until the next or a change of view.
func (s *shell) say(format string, args ...any) {
	s.status.message.SetText(fmt.Sprintf(format, args...))
}

// hush takes the message away.
func (s *shell) hush() { s.status.message.SetText("") }

// fail shows an error, if there is one, and reports whether there was.
func (s *shell) fail(err error) bool {
	if err == nil {
		return false
	}
	s.status.problem.SetText(fmt.Sprintf("%.600s", ui.Sentence(err.Error())))
	ui.Show(true, s.status.alert)
	s.root.Relayout()
	return true
}

type jobRow struct {
	box   *fyne.Container
	label string
	text  *ui.Text
	meter *ui.Meter
	stop  *ui.Button
}

func (b *statusBar) add(label string, stop func()) *jobRow {
	r := &jobRow{label: label, text: ui.NewText(label + "…"), meter: ui.NewMeter(), stop: ui.NewButton("Stop", theme.MediaStopIcon(), stop)}
	r.text.Align, r.stop.Importance = fyne.TextAlignTrailing, widget.LowImportance
	r.meter.Hide()
	r.box = ui.Columns([]float32{4, 1, 0}, r.text, r.meter, r.stop)
	b.alert.Hide()
	b.rows.Add(r.box)
	ui.Show(true, b.rows)
	b.bar.Refresh()
	return r
}

func (b *statusBar) remove(r *jobRow) {
	if r != nil {
		b.rows.Remove(r.box)
		ui.Show(len(b.rows.Objects) > 0, b.rows)
		b.bar.Refresh()
	}
}

func (r *jobRow) set(done, total int, detail string) {
	if r.stop.Disabled() {
		return
	}
	if detail == "" && total > 0 {
		detail = ui.Count(done) + " of " + ui.Count(total)
	}
	if detail != "" {
		r.text.SetText(r.label + ": " + detail)
	}
	if r.meter.Visible() != (total > 0) {
		ui.Show(total > 0, r.meter)
		r.box.Refresh()
	}
	r.meter.Set(float64(done) / float64(max(total, 1)))
}

func (r *jobRow) stopping() {
	if r != nil {
		r.text.SetText(r.label + ": stopping…")
		r.stop.Disable()
	}
}
