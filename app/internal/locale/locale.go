// Package locale keeps Fyne quiet under LANG=C.UTF-8, the usual setting on
// servers, where it would log a complaint before every command's output.
//
// Fyne reads the locale while it is initialised. Go initialises this package
// earlier because it imports almost nothing; a test in app guards that.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if strings.HasPrefix(name, "C.") && os.Getenv("LANGUAGE") == "" {
		_ = os.Setenv("LANGUAGE", "en") // fails only for a malformed name
	}
}
