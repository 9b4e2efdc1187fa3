package cli

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
)

// counted writes a number with its noun: 1 push, 2 pushes, 2 levels.
func counted(n int, noun string) string {
	return fmt.Sprint(n, " ", english.PluralWord(n, noun, ""))
}
