package corpus

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cenkalti/backoff/v5"

	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func made(t testing.TB, r Recipe) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "made.txt")
	if err := r.WriteFile(t.Context(), path, nil); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

func zipped(files map[string]string) []byte {
	var buf bytes.Buffer
	z := zip.NewWriter(&buf)
	for name, text := range files {
		w, _ := z.Create(name)
		_, _ = w.Write([]byte(text))
	}
	z.Close()
	return buf.Bytes()
}

func save(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMadeLevelsAreSolvable(t *testing.T) {
	for _, shape := range [][3]int{{5, 5, 1}, {5, 5, 2}, {6, 6, 4}, {7, 7, 6}, {5, 16, 6}, {10, 10, 4}, {16, 16, 1}, {16, 12, 3}} {
		r := Recipe{Width: shape[0], Height: shape[1], Boxes: shape[2], Count: 12, Seed: 1}
		text := made(t, r)
		p, err := level.Parse(text)
		if err != nil || len(p.Levels) != r.Count {
			t.Fatalf("%v: %v", shape, err)
		}
		for _, l := range p.Levels {
			b := l.Board
			if got := solver.Solve(t.Context(), b, solver.Budget{}); got.Pushes < r.Boxes || b.Width != r.Width || b.Height != r.Height || b.Count().Boxes != r.Boxes || !b.Enclosed() {
				t.Fatalf("%v: %+v\n%v", shape, got, b)
			}
		}
		if r.Count, r.Threads = 5, 1; !strings.HasPrefix(text, made(t, r)) {
			t.Errorf("%v: the levels depend on the count or the threads", shape)
		}
	}
	for _, r := range []Recipe{{17, 10, 4, 1, 0, 0}, {10, 10, 7, 1, 0, 0}, {5, 5, 3, 1, 0, 0}, {10, 10, 4, 0, 0, 0}} {
		if r.Validate() == nil {
			t.Errorf("%+v was accepted", r)
		}
	}
}

func TestStorageDoesNotMatter(t *testing.T) {
	train, valid := made(t, Recipe{10, 10, 4, 30, 1, 0}), made(t, Recipe{10, 10, 4, 7, 2, 0})
	p, _ := level.Parse(train)
	var slc strings.Builder
	_ = level.Write(&slc, level.SLC, p)
	var hashes []string
	for _, first := range []string{train, "\ufeff" + strings.ReplaceAll(train, "\n", "\r\n"), slc.String()} {
		files := map[string]string{"b/medium/Train/0.TXT": first, "b/medium/valid/0.txt": valid, "b/hard/0.txt": valid, "b/README.txt": "Hello"}
		dir := t.TempDir()
		for name, text := range files {
			save(t, dir, name, text)
		}
		for _, path := range []string{dir, save(t, t.TempDir(), "b.zip", string(zipped(files)))} {
			c, err := Load(t.Context(), path)
			if err != nil || len(c.Train) != 30 || len(c.Valid) != 7 || !c.Train[29].Equal(p.Levels[29].Board) {
				t.Fatalf("%v, %v", c, err)
			}
			hashes = append(hashes, c.Hash)
		}
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Errorf("hashes: %v", hashes)
	}
}

func TestOwnCollection(t *testing.T) {
	text := made(t, Recipe{7, 9, 2, 12, 1, 0}) + made(t, Recipe{12, 6, 2, 7, 1, 0}) + `
  #####
###@$.#
#######

###
#.#
#$#
#@#
###

####
#@$#
####

#####
#@X.#
#####`
	path := save(t, t.TempDir(), "own.xsb", text)
	c, err := Load(t.Context(), path)
	if err != nil || c.Width != 12 || c.Height != 9 || len(c.Train) != 18 || len(c.Valid) != 2 {
		t.Fatalf("%+v, %v", c, err)
	}
	for _, want := range []string{"'X' is not a tile", "malformed", "copies", "memorise"} {
		if !strings.Contains(strings.Join(c.Warnings, "\n"), want) {
			t.Errorf("no warning of %q in %q", want, c.Warnings)
		}
	}
	for i := range len(c.Train) {
		if b := c.Train[i]; !b.Enclosed() || solver.Solve(t.Context(), b, solver.Budget{}).Status != solver.Solved {
			t.Errorf("padding broke\n%v", b)
		}
	}
	if c, err := LoadSized(t.Context(), path, 7, 9); err != nil || c.Width != 7 || len(c.Train) < 12 || !strings.Contains(fmt.Sprint(c.Warnings), "larger than 7×9") {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestLoadRefuses(t *testing.T) {
	for text, cause := range map[string]string{"": "no Sokoban levels", "PK\x03\x04 cut short": "damaged", "#####\n#@$.#\n#####": "at least two", "####\n#@$#\n####": "malformed"} {
		if _, err := Load(t.Context(), save(t, t.TempDir(), "levels", text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestLoadRefusesAHugeFileUnread(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "a.txt", Method: zip.Deflate, UncompressedSize64: level.MaxBytes + 1}); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	if _, err := Load(t.Context(), save(t, t.TempDir(), "a.zip", data.String())); err == nil || !strings.Contains(err.Error(), "256 MB, and a.txt") {
		t.Errorf("got %v", err)
	}
}

func TestADownloadThatCannotBeWrittenIsNotTriedAgain(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "levels") }))
	defer server.Close()
	readOnly, err := os.Open(save(t, t.TempDir(), "b.zip", ""))
	if err != nil {
		t.Fatal(err)
	}
	defer readOnly.Close()
	d := Download{URL: server.URL, Progress: func(FetchProgress) {}, patience: time.Minute}
	_, err = d.get(t.Context(), readOnly, 1)
	if _, final := errors.AsType[*backoff.PermanentError](err); !final {
		t.Errorf("got %v", err)
	}
}

func TestDownloadRetriesAndChecks(t *testing.T) {
	good := zipped(map[string]string{"medium/train/0.txt": made(t, Recipe{10, 10, 4, 20, 1, 0})})
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch n := calls.Add(1); {
		case r.URL.Path == "/missing":
			http.NotFound(w, r)
		case r.URL.Path == "/portal":
			fmt.Fprint(w, "<html>Sign in</html>")
		case r.URL.Path == "/huge":
			w.Header().Set("Content-Length", fmt.Sprint(maxBytes+1))
		case r.URL.Path == "/silent":
			<-r.Context().Done()
		case n == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case n == 2:
			w.Header().Set("Content-Length", fmt.Sprint(len(good)))
			_, _ = w.Write(good[:100])
		default:
			_, _ = w.Write(good)
		}
	}))
	defer server.Close()

	var last FetchProgress
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link.zip")
	if err := os.Symlink(filepath.Join(dir, "b.zip"), link); err != nil {
		t.Fatal(err)
	}
	d := Download{URL: server.URL, Path: link, Progress: func(p FetchProgress) { last = p }, pause: time.Millisecond}
	if c, err := d.Run(t.Context()); err != nil || len(c.Train) != 18 || c.IsBoxoban() || last.Attempt != 3 || last.Bytes != int64(len(good)) {
		t.Fatalf("%v after %+v", err, last)
	}
	for path, cause := range map[string]string{"/missing": "404", "/portal": "not a zip", "/huge": "limit of 1024 MB", "/silent": "stopped answering"} {
		if d.URL, d.patience = server.URL+path, 0; path == "/silent" {
			d.patience = 10 * time.Millisecond
		}
		if _, err := d.Run(t.Context()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	kept, _ := os.ReadFile(d.Path)
	left, _ := os.ReadDir(dir)
	beside, _ := os.ReadDir(filepath.Dir(link))
	if left = append(left, beside...); !bytes.Equal(kept, good) || len(left) != 2 {
		t.Errorf("failures changed the folder: %v", left)
	}
}

// FuzzBoxoban checks the fast path against the general reader.
func FuzzBoxoban(f *testing.F) {
	f.Add(made(f, Recipe{10, 10, 4, 2, 1, 0}))
	f.Add("; 0\n##########\n")
	f.Fuzz(func(t *testing.T, text string) {
		boards, _ := appendBoxoban(nil, []byte(text))
		if p, err := level.Parse(text); err == nil && len(p.Levels) == len(boards) && !p.Levels[0].Board.Equal(boards[0]) {
			t.Errorf("the readers disagree on\n%v", p.Levels[0].Board)
		}
	})
}

func FuzzArchive(f *testing.F) {
	f.Add(zipped(map[string]string{"train/0.txt": made(f, Recipe{10, 10, 4, 2, 1, 0}), "valid/a.xsb": "#####\n#@$.#\n#####"}))
	f.Add([]byte(made(f, Recipe{7, 6, 1, 3, 1, 0})))
	path := filepath.Join(f.TempDir(), "levels")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		c, err := Load(t.Context(), path)
		if err != nil {
			return
		}
		if len(c.Train) == 0 || len(c.Valid) == 0 || c.Train[0].Validate() != nil || c.Valid[0].Validate() != nil {
			t.Errorf("got %+v", c)
		}
	})
}
