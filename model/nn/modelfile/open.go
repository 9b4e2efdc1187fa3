package modelfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"unmask/assets"
)

// Extension ends the name of a model file.
const Extension = ".safetensors"

// RunModel is the name of the result in a run folder.
const RunModel = "model" + Extension

// shipped is a variable so that tests need not depend on trained weights.
var shipped fs.FS = assets.Models

// Open finds a model by its shipped name, its file, or the folder of its run.
// Unless puzzle is empty, a model made for another puzzle is refused.
func Open(name, puzzle string) (*Model, error) {
	f, size, err := open(name)
	if errors.Is(err, fs.ErrNotExist) {
		if names := Shipped(puzzle); len(names) > 0 {
			return nil, fmt.Errorf("there is no model or file %q; the built-in models are %s", name, strings.Join(names, ", "))
		}
		return nil, fmt.Errorf("there is no model or file %q", name)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := decode(f, size)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	if puzzle != "" && m.Puzzle != puzzle {
		return nil, fmt.Errorf("model %s was made for %s, not %s", name, m.Puzzle, puzzle)
	}
	m.Name = name
	return m, nil
}

// OpenFile reads any safetensors file that is within the limits of a model file.
func OpenFile(path string) (file File, err error) {
	f, size, err := open(path)
	if err != nil {
		return file, err
	}
	defer f.Close()
	h, err := readHeader(f, size)
	if err == nil {
		file.Metadata = h.metadata
		file.Tensors, err = h.readTensors(f)
	}
	if err != nil {
		return file, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func open(name string) (f fs.File, size int64, err error) {
	if info, err := fs.Stat(shipped, "models/"+name+Extension); err == nil {
		f, err = shipped.Open("models/" + name + Extension)
		return f, info.Size(), err
	}
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		if info, err = os.Stat(filepath.Join(name, RunModel)); errors.Is(err, fs.ErrNotExist) {
			return nil, 0, fmt.Errorf("the folder %s holds no %s: name a model file", name, RunModel)
		}
		name = filepath.Join(name, RunModel)
	}
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("model %s is not a regular file", name)
	}
	f, err = os.Open(name)
	return f, info.Size(), err
}

// Shipped names the built-in models for a puzzle, or for all if it is empty.
func Shipped(puzzle string) []string {
	paths, _ := fs.Glob(shipped, "models/*"+Extension) // the pattern is valid
	var names []string
	for _, path := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(path, "models/"), Extension)
		if puzzle == "" || PuzzleOf(name) == puzzle {
			names = append(names, name)
		}
	}
	return names
}

// PuzzleOf reads what a model was made for, and none of its weights. It is empty where there is no such model.
func PuzzleOf(name string) string {
	f, size, err := open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	h, _ := readHeader(f, size) // a damaged header is for no puzzle
	return h.metadata["puzzle"]
}
