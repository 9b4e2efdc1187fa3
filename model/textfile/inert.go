package textfile

import (
	"strconv"
	"strings"
)

// Inert returns text for a CSV field that a spreadsheet will not run as a formula.
func Inert(s string) string {
	if trimmed := strings.TrimLeft(s, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		if _, err := strconv.ParseFloat(s, 64); err != nil {
			return "'" + s
		}
	}
	return s
}
