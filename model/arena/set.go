package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"unmask/model/files/textfile"
	"unmask/model/sokoban"
)

// Set is the levels of a game, in the order they are played.
type Set []Level

// Limits of a set's file.
const (
	maxSetLevels = 10_000
	maxSetBytes  = 8 << 20
	maxBudget    = 10_000
)

const setVersion = 1

// setFile is the original benchmark's layout, which has no version.
type setFile struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Seed    any    `json:"seed,omitempty"`
	// Budget marks a split's file, whose budgets do not follow from its solutions.
	Budget int        `json:"max_steps,omitempty"`
	Count  int        `json:"n_levels"`
	Levels []setEntry `json:"levels"`
}

type setEntry struct {
	ASCII   string          `json:"ascii"`
	Optimal int             `json:"optimal_len"`
	Crates  int             `json:"n_crates"`
	Budget  int             `json:"max_steps"`
	Theme   json.RawMessage `json:"theme,omitempty"`
}

// ReadSet reads a set or a split from JSON. It solves each level, and refuses a file that
// states another length or budget, since scores would not be comparable.
func ReadSet(r io.Reader) (Set, error) {
	text, err := textfile.Read(r, maxSetBytes)
	if err != nil {
		return nil, err
	}
	var file setFile
	switch err := json.Unmarshal([]byte(text), &file); {
	case err != nil:
		return nil, fmt.Errorf("not an arena level set in JSON: %w", err)
	case file.Version > setVersion:
		return nil, fmt.Errorf("the level set has version %d, which needs a newer Unmask", file.Version)
	case len(file.Levels) == 0:
		return nil, errors.New("there are no levels")
	case len(file.Levels) > maxSetLevels:
		return nil, fmt.Errorf("the set has %d levels; the limit is %d", len(file.Levels), maxSetLevels)
	}
	set := make(Set, len(file.Levels))
	for i, entry := range file.Levels {
		if set[i], err = entry.level(&file); err != nil {
			return nil, fmt.Errorf("level %d: %w", i+1, err)
		}
	}
	return set, nil
}

func (e setEntry) level(file *setFile) (Level, error) {
	board, err := sokoban.Parse(e.ASCII)
	if err != nil {
		return Level{}, err
	}
	level, err := newLevel(board)
	if err == nil && e.Theme != nil {
		level.theme, err = readTheme(e.Theme)
	}
	if file.Budget != 0 {
		level.Budget = cmp.Or(e.Budget, file.Budget)
	}
	switch {
	case err != nil:
		return Level{}, err
	case e.Optimal != 0 && e.Optimal != level.Optimal:
		return Level{}, fmt.Errorf("optimal_len is %d, but the shortest solution has %d moves", e.Optimal, level.Optimal)
	case e.Budget != 0 && e.Budget != level.Budget:
		return Level{}, fmt.Errorf("max_steps is %d, but the benchmark allows %d, unless the file has a max_steps of its own as a split does", e.Budget, level.Budget)
	case level.Budget < level.Optimal || level.Budget > maxBudget:
		return Level{}, fmt.Errorf("max_steps is %d; it must be from %d, the shortest solution, to %d", level.Budget, level.Optimal, maxBudget)
	}
	for _, r := range recipes {
		if file.Name == r.split.fileName() && r.describes(level) {
			level.Split = r.split
		}
	}
	return level, nil
}

// Write writes the levels of a seed, or those of one split, as the original does and as ReadSet reads them.
func (s Set) Write(w io.Writer, seed string) (err error) {
	file := setFile{Version: setVersion, Name: "seed " + seed, Count: len(s)}
	if split := s[0].Split; split != "" {
		file.Name = split.fileName()
		file.Seed = seed
		file.Budget = split.recipe().budget
		if number, err := strconv.Atoi(seed); err == nil && strconv.Itoa(number) == seed {
			file.Seed = number // as the original's seeds are
		}
	}
	for _, l := range s {
		entry := setEntry{ASCII: l.String(), Optimal: l.Optimal, Crates: l.Crates(), Budget: l.Budget}
		if l.theme != plain {
			if entry.Theme, err = json.Marshal(l.theme); err != nil {
				return err
			}
		}
		file.Levels = append(file.Levels, entry)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(file)
}

// ReadSetFile is ReadSet for a path.
func ReadSetFile(path string) (Set, error) {
	return textfile.ReadFile(path, filepath.Base(path), ReadSet)
}

// ReadSetFolder joins the sets in a folder's files. The notices say what was skipped.
func ReadSetFolder(ctx context.Context, folder, encoding string) (all Set, notices []textfile.Notice, err error) {
	notices, err = textfile.Folder{Path: folder, Encoding: encoding, Limit: maxSetBytes}.Read(ctx, func(_ string, r io.Reader) error {
		set, err := ReadSet(r)
		all = append(all, set...)
		return err
	})
	if err == nil && len(all) > maxSetLevels {
		err = fmt.Errorf("its sets have %d levels; the limit is %d", len(all), maxSetLevels)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, err)
	}
	return all, notices, nil
}
