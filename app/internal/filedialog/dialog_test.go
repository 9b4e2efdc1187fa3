//go:build !headless && (cgo || windows)

package filedialog

import (
	"fmt"
	"testing"

	"unmask/app/internal/window"
)

func TestEveryPlatformCanOpenAnyFile(t *testing.T) {
	for _, c := range []struct {
		goos   string
		action window.FilePurpose
		want   string
	}{
		{"linux", window.OpenFile, "[{Levels (.xsb) [xsb XSB]} {All files [*]}]"},
		{"windows", window.OpenFile, "[{Levels (.xsb) [xsb]} {All files [*]}]"},
		{"darwin", window.OpenFile, "[]"},
		{"darwin", window.SaveFile, "[{Levels (.xsb) [xsb]}]"},
	} {
		if got := fmt.Sprint(request{FileRequest: window.FileRequest{Purpose: c.action, Kind: window.Kind("Levels", "xsb")}}.filters(c.goos)); got != c.want {
			t.Errorf("%s offers %s, want %s", c.goos, got, c.want)
		}
		if got := (request{FileRequest: window.FileRequest{Purpose: c.action}}).filters(c.goos); got != nil {
			t.Errorf("%s offers %v for any file", c.goos, got)
		}
	}
}

func TestAMacGetsItsFolderAsAURL(t *testing.T) {
	d := request{FileRequest: window.FileRequest{Folder: "/Users/ann/My levels #2"}}
	if mac, other := d.startFolder("darwin"), d.startFolder("linux"); mac != "file:///Users/ann/My%20levels%20%232" || other != d.Folder {
		t.Errorf("a Mac gets %q, Linux %q", mac, other)
	}
}
