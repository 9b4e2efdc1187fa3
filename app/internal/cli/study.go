package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unmask/app/internal/report"
	"unmask/model/study"
)

// runStudyInto runs a study, saying now and then how far it is, and saves its
// files in folder unless that is empty. Whatever was measured is saved and
// returned, even beside an error.
func runStudyInto(cmd *cobra.Command, s study.Study, folder string) (*study.Result, error) {
	ctx, fail := context.WithCancelCause(cmd.Context())
	defer fail(nil)
	progress := nowAndThen(cmd)
	r, err := study.Run(ctx, s, func(r *study.Result) {
		switch done, total := r.Progress(); {
		case done == 0 && folder != "":
			// The study is sound, and no time has been spent yet.
			if err := report.Prepare(folder, r); err != nil {
				fail(err)
			}
		case done > 0 && done < total:
			progress("measured %d of %d %s", done, total, s.Puzzle.Things)
		}
	})
	if cause := context.Cause(ctx); cause != nil && cmd.Context().Err() == nil {
		return nil, cause
	}
	if r == nil || r.Rows[0].N == 0 {
		return nil, err
	}
	if folder != "" {
		err = cmp.Or(saveStudy(cmd, r, folder), err)
	}
	return r, err
}

// saveStudy goes on after Ctrl-C, which is when it matters most.
func saveStudy(cmd *cobra.Command, r *study.Result, folder string) error {
	stopped := ""
	if done, total := r.Progress(); done < total {
		stopped = fmt.Sprintf("stopped after %d of %d %s; ", done, total, r.Study.Puzzle.Things)
		folder = report.Vacant(folder) // part of a study does not replace another
	}
	err := report.Save(context.WithoutCancel(cmd.Context()), folder, r, statedSize(cmd))
	return sumUp(cmd, err, "%ssaved the tables and charts in %s", stopped, folder)
}

// studyText is a table, then the notes and settings that go with it.
func studyText(r *study.Result, tables ...[][]string) string {
	var text strings.Builder
	for _, rows := range tables {
		if rows != nil {
			text.WriteString(columns(3, rows) + "\n")
		}
	}
	text.WriteString("Ranges are 95% intervals.\n")
	for _, note := range r.Notes() {
		text.WriteString(note + "\n")
	}
	for _, s := range r.Caption() {
		fmt.Fprintf(&text, "  %s: %s\n", s.Name, s.Value)
	}
	return text.String()
}
