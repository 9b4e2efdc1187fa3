package study

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Run measures the study's samples side by side, a slice of each in turn. It
// gives update, which may be nil, a result that will not change: first with
// empty rows, then after each slice. After an error it returns what it had, if anything.
func Run(ctx context.Context, s Study, update func(*Result)) (*Result, error) {
	s, err := s.checked()
	if err != nil {
		return nil, err
	}
	if s.Device != nil {
		s.Device = sync.OnceValues(s.Device)
	}
	r := &Result{Study: s, Rows: s.rows(), Headline: slices.Clone(s.Puzzle.Headline)}
	defer func() {
		for _, release := range r.closers {
			release()
		}
	}()
	if err := s.Puzzle.Start(ctx, r); err != nil {
		return nil, err
	}
	publish := func() {
		if update != nil {
			snapshot := *r
			snapshot.Rows = slices.Clone(r.Rows)
			snapshot.Baselines = slices.Clone(r.Baselines)
			update(&snapshot)
		}
	}
	publish()
	slice := s.Puzzle.FirstSlice
	for end := slice; ; end += slice {
		began := time.Now()
		rows := r.unfinished()
		if rows == nil {
			return r, nil
		}
		for _, row := range rows {
			if err := row.extend(ctx, min(end, row.Total)); err != nil {
				done, total := r.Progress()
				r.Note("Stopped early, with %d of %d %s measured.", done, total, s.Puzzle.Things)
				return r, err
			}
			publish()
		}
		// Slices grow until one takes about a second, so a fast device is kept
		// busy and a slow one still shows progress.
		if time.Since(began) < time.Duration(len(rows))*time.Second*3/4 {
			slice = min(2*slice, 1<<13)
		}
	}
}

func (r *Result) unfinished() (rows []*Row) {
	for _, list := range [][]Row{r.Rows, r.Baselines} {
		for i := range list {
			if list[i].N < list[i].Total {
				rows = append(rows, &list[i])
			}
		}
	}
	return rows
}

func (row *Row) extend(ctx context.Context, end int) error {
	boards, err := row.trial.Extend(ctx, row.N, end)
	if err != nil {
		return err
	}
	row.N = end
	row.Boards = slices.Concat(row.Boards, boards[:min(len(boards), Shown-len(row.Boards))])
	row.trial.Summarise(row)
	return nil
}
