package window

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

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
	about      *Entry // the view whose work the problem is about, or nil
	rows       *fyne.Container
	crowded    bool // with jobs, which then keep only their words and an icon
}

func newStatusBar() *statusBar {
	b := &statusBar{message: ui.NewText("", ui.Muted), problem: widget.NewLabel(""), rows: container.NewGridWithRows(1)}
	b.problem.Wrapping = fyne.TextWrapWord
	b.rows.Hide()
	b.bar = ui.Tall(34, container.NewStack(ui.Fill(ui.Rail, 0), ui.Pad(ui.Gap, 2, ui.Columns([]float32{2, 3}, b.message, b.rows))))
	dismiss := container.NewCenter(ui.NewButton("Dismiss", nil, func() { b.alert.Hide() }).WithTip("Escape"))
	b.alert = container.NewStack(ui.Frame(ui.Surface, ui.Bad, 0),
		ui.Pad(ui.Gap, 4, container.NewBorder(nil, nil, widget.NewIcon(theme.NewErrorThemedResource(theme.ErrorIcon())), dismiss, b.problem)))
	b.alert.Hide()
	return b
}

// Say puts a message in the status bar, until the next or a change of view.
func (s *Shell) Say(format string, args ...any) {
	s.status.message.SetText(fmt.Sprintf(format, args...))
	if s.status.crowded {
		s.showJobs()
	}
}

// Message is what the status bar says.
func (s *Shell) Message() string { return s.status.message.Text }

// Problem is the error in sight, if there is one.
func (s *Shell) Problem() string {
	if !s.status.alert.Visible() {
		return ""
	}
	return s.status.problem.Text
}

// Hush takes away the message, and any error about the view in front. A view calls
// it when it moves on, as to another level. Errors of the disk, and of other
// views' jobs, stay.
func (s *Shell) Hush() {
	s.Say("")
	if s.status.about == s.current {
		s.status.alert.Hide()
	}
}

// Fail shows an error, if there is one, and reports whether there was.
func (s *Shell) Fail(err error) bool { return s.fail(err, s.current) }

func (s *Shell) fail(err error, about *Entry) bool {
	if err == nil {
		return false
	}
	s.status.about = about
	if _, system := errors.AsType[syscall.Errno](err); system {
		s.status.about = nil // the next stroke must not hide a save that failed
	}
	s.status.problem.SetText(fmt.Sprintf("%.600s", ui.Sentence(err.Error())))
	ui.Show(true, s.status.alert)
	s.root.Relayout()
	return true
}

// jobRow is a job's place in the status bar.
type jobRow struct {
	box      *fyne.Container
	label    string
	measured bool // the job knows its total
	text     *ui.Text
	meter    *ui.Meter
	stop     *ui.Button
}

func newJobRow(label string, stop func()) *jobRow {
	r := &jobRow{label: label, text: ui.NewText(label+"…", ui.Trailing), meter: ui.NewMeter(), stop: ui.Quiet("", theme.MediaStopIcon(), stop)}
	r.box = ui.Columns([]float32{4, 1, 0}, r.text, r.meter, r.stop)
	return r
}

// shownJobs lists those in the status bar. The newest is on the left, so that a second
// click on its Stop, once it is gone, does not land on that of a longer job.
func (s *Shell) shownJobs() []*Job {
	return slices.DeleteFunc(slices.Clone(s.jobs), func(j *Job) bool { return j.row == nil || !j.Running() })
}

func (s *Shell) showJobs() {
	b := s.status
	jobs := s.shownJobs()
	b.crowded = len(jobs) > 2
	b.rows.Objects = nil
	for _, j := range jobs {
		r := j.row
		r.stop.Text, r.stop.Tip = "Stop", ""
		if b.crowded {
			r.stop.Text, r.stop.Tip = "", "Stop: "+r.label
		}
		ui.Show(r.measured && !b.crowded, r.meter)
		b.rows.Objects = append(b.rows.Objects, r.box)
	}
	ui.Show(len(jobs) > 0, b.rows)
	ui.Show(!b.crowded || b.message.Text != "", b.message)
	b.bar.Refresh()
}

func (s *Shell) showProgress(r *jobRow, done, total int, detail string) {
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
		s.showJobs()
	}
	r.meter.Set(float64(done) / float64(max(total, 1)))
}
