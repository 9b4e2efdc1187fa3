package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"unmask/charts"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

// resultsFile lists a study's files, by which the next study in the folder
// tells them from the user's own.
const resultsFile = "results.json"

// firstFigures are those of release 0.1.0, whose results have no such list.
var firstFigures = strings.Fields("walls jsd pushes effort nearest probability_at_reveal by_step by_compute" +
	" solvable walls_mean jsd_ratio pushes_mean solvable_within_one_wall valid_shortest steps_mean valid exact")

// earlierFiles names the files of the study that a folder holds, if it holds one.
func earlierFiles(dir string) []string {
	var results struct {
		Settings struct{ Program string }
		Rows     []struct{}
		Files    []string
	}
	data, _ := os.ReadFile(filepath.Join(dir, resultsFile))
	if json.Unmarshal(data, &results) != nil || results.Rows == nil || !strings.HasPrefix(results.Settings.Program, "unmask ") {
		return nil
	}
	if results.Files != nil {
		return slices.DeleteFunc(results.Files, func(name string) bool { return name != filepath.Base(name) || !filepath.IsLocal(name) })
	}
	names := []string{resultsFile, "table.csv", "jsd.csv", "boards.png"}
	for _, figure := range firstFigures {
		// A study has each chart in every format; a lone one is the user's.
		if all := figureFiles(figure); !slices.ContainsFunc(all, func(name string) bool { return !exists(filepath.Join(dir, name)) }) {
			names = append(names, all...)
		}
	}
	return names
}

func figureFiles(figure string) (names []string) {
	for _, format := range charts.Formats() {
		names = append(names, figure+"."+format)
	}
	return names
}

// checkRoom refuses to write over a file that is not among an earlier study's.
func checkRoom(dir string, names, earlier []string) error {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil && !slices.Contains(earlier, name) {
			return fmt.Errorf("%s would be replaced, and is not part of an earlier comparison: move it, or use another folder", path)
		}
	}
	return nil
}

// Prepare makes the folder for a study that is about to start, and says at once
// if Save would refuse it.
func Prepare(dir string, r *study.Result) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	names := namesOf(filesOf(r, charts.Size{}))
	if r.Study.Puzzle == studies.Boards { // these appear with the first boards
		names = slices.Concat(names, figureFiles("nearest"), figureFiles("probability_at_reveal"))
	}
	return checkRoom(dir, names, earlierFiles(dir))
}

// Vacant is dir if it holds no study, and otherwise a new folder inside it.
func Vacant(dir string) string {
	if earlierFiles(dir) == nil {
		return dir
	}
	return NewFolder(dir)
}

// NewFolder names a folder inside parent that does not exist yet.
func NewFolder(parent string) string {
	for n := 1; ; n++ {
		if dir := filepath.Join(parent, "comparison-"+strconv.Itoa(n)); !exists(dir) {
			return dir
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
