// Package output writes results to the file that a user named, for the command
// line and the window. It loses neither the results nor a file of another kind.
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"unmask/model/files/safefile"
)

// Short is the error of results that are fewer than were asked for, but make a sound file.
type Short struct {
	Cause error
	Count int
	Path  string // where Write has put them
}

func (s *Short) Error() string { return s.Cause.Error() }
func (s *Short) Unwrap() error { return s.Cause }

// Finish has end complete a file of count results, which a failure may have cut short.
// It then returns a *Short, or if there are no results to keep, the failure alone.
func Finish(count int, failure error, end func() error) error {
	switch {
	case failure == nil:
		return end()
	case count == 0:
		return failure
	}
	return cmp.Or[error](end(), &Short{Cause: failure, Count: count})
}

// Write gives path what write produces, or leaves it as it was. Unfinished results
// never replace a file, nor do results of another kind than the file's: they get
// a free name beside it, and the error says so.
func Write(path string, write func(io.Writer) error) error {
	var start head
	var short *Short
	var refusal error
	written, err := safefile.Offer(path, func(w io.Writer) error {
		err := write(io.MultiWriter(w, &start))
		if errors.As(err, &short) && len(start) > 0 {
			return nil
		}
		return err
	}, func() (aside string) {
		if short != nil {
			return "partial"
		}
		refusal = Check(path, kindOf(start))
		if refusal != nil {
			return "new"
		}
		return ""
	})
	switch {
	case err != nil:
		return err
	case short != nil:
		short.Path = written
		return short
	case refusal != nil:
		return fmt.Errorf("%w; the results are in %s", refusal, written)
	}
	return nil
}

// head keeps as much of what is written as tells its kind.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), headSize-len(*h))]...)
	return len(p), nil
}
