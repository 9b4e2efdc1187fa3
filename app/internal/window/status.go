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
	jobs       []*jobRow // the newest first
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

// Say puts a message in the status bar, until the next or a change of view.
func (s *Shell) Say(format string, args ...any) {
	s.status.message.SetText(fmt.Sprintf(format, args...))
	if s.status.crowded() {
		s.status.arrange()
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

// Hush takes the message away.
func (s *Shell) Hush() { s.Say("") }

// Fail shows an error, if there is one, and reports whether there was.
func (s *Shell) Fail(err error) bool {
	if err == nil {
		return false
	}
	s.status.problem.SetText(fmt.Sprintf("%.600s", ui.Sentence(err.Error())))
	ui.Show(true, s.status.alert)
	s.root.Relayout()
	return true
}
