package cli

import (
	"fmt"
	"strings"
)

// counted writes a number with its noun: 1 push, 2 pushes, 2 levels.
func counted(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
