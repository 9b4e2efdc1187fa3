package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"unmask/model/arena"
	"unmask/model/files/textfile"
	"unmask/model/maze"
	"unmask/model/sokoban/level"
)

// Kind is what a file holds, in words.
type Kind string

// The kinds that are told apart.
const (
	Text   Kind = "text" // a report, or any other
	Levels Kind = "Sokoban levels"

	mazes    Kind = "mazes"
	arenaSet Kind = "arena levels"
	game     Kind = "a PuzzleScript game"
	page     Kind = "a web page"
	picture  Kind = "a picture"
	model    Kind = "a model"
	jsonData Kind = "other JSON"
	xmlData  Kind = "other XML"
	binary   Kind = "binary data"
)

// headSize is how much of a file is read to tell its kind.
const headSize = 1 << 20

// Check refuses to let results of one kind replace a file of another.
func Check(path string, results Kind) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	start, err := textfile.ReadFile(path, path, func(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, headSize)) })
	if err != nil {
		return err
	}
	old := kindOf(start)
	if old == Text && NamesLevels(path) {
		old = Levels // in tiles that only a legend explains
	}
	bothReports := old == jsonData && results == Text
	if old == Text || old == results || bothReports {
		return nil
	}
	return fmt.Errorf("%s holds %s, so it is not replaced with %s", path, old, results)
}

// NamesLevels reports whether a file's ending is one that only Sokoban levels have.
func NamesLevels(path string) bool {
	return slices.Contains([]string{"xsb", "sok", "slc"}, textfile.Ending(path))
}

var (
	pageStart    = regexp.MustCompile(`(?i)^\s*<(!doctype html|html)`)
	svgStart     = regexp.MustCompile(`^\s*(<[?!][^>]*>\s*)*<svg`)
	scriptLayers = regexp.MustCompile(`(?im)^collisionlayers\s*$`)
	modelStart   = []byte("\x00\x00\x00\x00{") // safetensors: the end of the header's length, and the header
)

func kindOf(start []byte) Kind {
	switch mime := http.DetectContentType(start); {
	case len(start) == 0:
		return Text
	case len(start) > 4 && bytes.HasPrefix(start[4:], modelStart):
		return model
	case strings.HasPrefix(mime, "image/") && bytes.IndexByte(start, 0) >= 0, mime == "application/pdf", svgStart.Match(start):
		return picture
	case bytes.IndexByte(start, 0) >= 0 && !strings.Contains(mime, "utf-16"):
		return binary
	case pageStart.Match(start):
		return page
	case scriptLayers.Match(start):
		return game
	}
	if kind := puzzlesIn(start); kind != "" {
		return kind
	}
	switch {
	case json.NewDecoder(bytes.NewReader(start)).Decode(new(map[string]any)) == nil:
		return jsonData
	case bytes.HasPrefix(start, []byte("<?xml")):
		return xmlData
	}
	return Text
}

// puzzlesIn asks the readers. A maze can pass for a Sokoban level, but not for a well-formed one.
func puzzlesIn(start []byte) Kind {
	if _, err := arena.ReadSet(bytes.NewReader(start)); err == nil {
		return arenaSet
	}
	p, notLevels := level.Read(bytes.NewReader(start))
	if notLevels == nil && slices.ContainsFunc(p.Levels, func(l level.Level) bool { return l.Board.Validate() == nil }) {
		return Levels
	}
	entries, _ := maze.Read(bytes.NewReader(start))
	switch {
	case slices.ContainsFunc(entries, func(e maze.Entry) bool { return e.Err == nil && e.Notice.Text == "" }):
		return mazes
	case notLevels == nil:
		return Levels
	}
	return ""
}
