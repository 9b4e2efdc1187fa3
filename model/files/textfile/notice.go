package textfile

import (
	"errors"
	"fmt"
	"strings"
)

// Notice tells how a file was read, where that was a choice.
type Notice struct {
	Text    string
	Detail  string // follows Text on the command line only, such as the flag that would choose otherwise
	Skipped bool   // it is about a file that was not read at all
}

func (n Notice) String() string { return n.Text + n.Detail }

// Advice is an error that ends another's message, after a semicolon, with the flag that would help.
type Advice string

func (a Advice) Error() string { return string(a) }

// Noticef is a notice whose Detail is the Advice of the error that it ends with, if any. Give that error as %w.
func Noticef(format string, args ...any) Notice {
	err := fmt.Errorf(format, args...)
	if advice, ok := errors.AsType[Advice](err); ok {
		detail := "; " + advice.Error()
		return Notice{Text: strings.TrimSuffix(err.Error(), detail), Detail: detail}
	}
	return Notice{Text: err.Error()}
}

// Skip is the notice of a file that was not read.
func Skip(name string, why error) Notice {
	n := Noticef("skipped %s: %w", name, why)
	n.Skipped = true
	return n
}
