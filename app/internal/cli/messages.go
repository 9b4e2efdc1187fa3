package cli

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"unmask/model/files/textfile"
)

// counted writes a number with its noun: 1 push, 2 pushes, 2 levels.
func counted(n int, noun string) string {
	return fmt.Sprint(n, " ", english.PluralWord(n, noun, ""))
}

// say writes a line to standard error, where no text from a file may steer the terminal.
func say(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln(textfile.Printable(fmt.Sprintf(format, args...)))
}

// saySome says the first few of a kind of message.
func saySome[T any](cmd *cobra.Command, prefix, kind string, messages []T) {
	const most = 20
	for _, message := range messages[:min(len(messages), most)] {
		say(cmd, "%s%v", prefix, message)
	}
	if more := len(messages) - most; more > 0 {
		say(cmd, "and %s", counted(more, "more "+kind))
	}
}

// nowAndThen returns a say for progress, which writes at most a line every two seconds.
func nowAndThen(cmd *cobra.Command) func(format string, args ...any) {
	last := time.Now()
	return func(format string, args ...any) {
		if time.Since(last) >= 2*time.Second {
			last = time.Now()
			say(cmd, format, args...)
		}
	}
}

// sumUp ends a command with err, and without one says what it did.
func sumUp(cmd *cobra.Command, err error, format string, args ...any) error {
	if err == nil {
		say(cmd, format, args...)
	}
	return err
}
