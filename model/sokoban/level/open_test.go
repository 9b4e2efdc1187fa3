package level

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestANoticeKeepsFlagsAndSymbolsApart(t *testing.T) {
	const gvgai = "wwwww\nwA10w\nwwwww"
	dir := t.TempDir()
	for name, text := range map[string]string{"a.txt": "WWWWW\nWPCTW\nWWWWW", "b.txt": gvgai, "c.txt": gvgai, "d.txt": "#####\n#@$ #\n#####"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := ReadFile(dir)
	if err != nil || len(p.Notices) != 3 {
		t.Fatalf("got %+v, %v", p, err)
	}
	for i, want := range []struct{ start, detail string }{
		{"skipped a.txt: ", "; say what is meant with --legend"},
		{"b.txt and others: read with the legend gvgai", ": wall=w"},
		{"d.txt: no board is well formed", "; if the file has tiles of its own"},
	} {
		n := p.Notices[i]
		if !strings.HasPrefix(n.Text, want.start) || !strings.HasPrefix(n.Detail, want.detail) || strings.Contains(n.Text, "--") || n.Skipped != (i == 0) {
			t.Errorf("got %#v", n)
		}
	}
}
