package arena

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/arena/host"
	"unmask/model/arena/protocol"
)

// standings lists the leaderboard of a database on this computer.
type standings struct {
	shell   *window.Shell
	path    string
	board   protocol.Leaderboard
	reading *window.Job

	panel *fyne.Container
	list  *widget.List
	note  *ui.Note
}

func newStandings(s *window.Shell, replay func(round int, e protocol.Entry)) *standings {
	b := &standings{shell: s, path: host.DefaultPath(), note: ui.NewNote("")}
	row := func(text func(string, ...ui.Style) *ui.Text) *fyne.Container {
		return ui.Pad(6, 3, ui.Columns([]float32{1, 9, 3, 3, 3},
			text("#"), text("Name"), text("Solved", ui.Trailing), text("Efficiency", ui.Trailing), text("Deadlocks", ui.Trailing)))
	}
	b.list = widget.NewList(
		func() int { return len(b.board.Entries) },
		func() fyne.CanvasObject { return row(ui.NewText) },
		func(i widget.ListItemID, o fyne.CanvasObject) {
			e := b.board.Entries[i]
			cells := o.(*fyne.Container).Objects[0].(*fyne.Container).Objects
			for j, words := range []string{
				fmt.Sprint(e.Rank), e.Name, fmt.Sprintf("%d/%d", e.Solved, e.Episodes),
				fmt.Sprintf("%.1f%%", 100*e.MoveEfficiency), fmt.Sprintf("%.0f%%", 100*e.DeadlockRate),
			} {
				cells[j].(*ui.Text).SetText(words)
			}
		})
	b.list.OnSelected = func(i widget.ListItemID) {
		b.list.UnselectAll()
		replay(b.board.Round.Number, b.board.Entries[i])
	}
	b.panel = container.NewBorder(row(ui.Caption), b.note, nil, nil, b.list)
	return b
}

func (b *standings) refresh() {
	b.reading.Drop()
	var board protocol.Leaderboard
	path := b.path
	b.reading = b.shell.Run("", func(context.Context, *window.Job) (err error) {
		board, err = host.LocalLeaderboard(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}, func(error) {
		b.board = board
		b.list.Refresh()
		if len(board.Entries) == 0 {
			b.note.SetText("No scores yet. Play with Levels set to “" + fromRound + "”, or host others' agents with “unmask arena serve”.")
		} else {
			b.note.SetText(fmt.Sprintf("Round %d. Efficiency is the fewest steps over those taken. Choose a line to replay it.", board.Round.Number))
		}
		b.panel.Refresh()
	})
}
