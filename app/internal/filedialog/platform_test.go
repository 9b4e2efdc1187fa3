//go:build !headless && (cgo || windows)

package filedialog

import (
	"fmt"
	"testing"
)

func TestEveryPlatformCanOpenAnyFile(t *testing.T) {
	for _, c := range []struct {
		goos   string
		action Action
		want   string
	}{
		{"linux", Open, "[{Levels (.xsb) [xsb XSB]} {All files [*]}]"},
		{"windows", Open, "[{Levels (.xsb) [xsb]} {All files [*]}]"},
		{"darwin", Open, "[]"},
		{"darwin", Save, "[{Levels (.xsb) [xsb]}]"},
	} {
		if got := fmt.Sprint(Dialog{Action: c.action, Kind: "Levels", Extensions: []string{"xsb"}}.filters(c.goos)); got != c.want {
			t.Errorf("%s offers %s, want %s", c.goos, got, c.want)
		}
		if got := (Dialog{Action: c.action}).filters(c.goos); got != nil {
			t.Errorf("%s offers %v for any file", c.goos, got)
		}
	}
}

func TestAMacGetsItsFolderAsAURL(t *testing.T) {
	d := Dialog{Folder: "/Users/ann/My levels #2"}
	if mac, other := d.startFolder("darwin"), d.startFolder("linux"); mac != "file:///Users/ann/My%20levels%20%232" || other != d.Folder {
		t.Errorf("a Mac gets %q, Linux %q", mac, other)
	}
}
