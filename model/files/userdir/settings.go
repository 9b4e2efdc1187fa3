package userdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
)

const (
	settingsVersion  = 1
	maxSettingsBytes = 1 << 20
	maxRecent        = 10
)

// Settings is a JSON object in a file, with a key for each part of the program.
// Keys ignore case. It is safe for concurrent use.
type Settings struct {
	path string

	saving  sync.Mutex
	mu      sync.Mutex
	values  map[string]json.RawMessage
	changed map[string]json.RawMessage // since the last Save
}

// OpenSettings reads settings.json in the config folder. The settings are usable
// even with an error, which says why the defaults are in force.
func OpenSettings() (*Settings, error) {
	s := &Settings{path: filepath.Join(config(), "settings.json"), changed: map[string]json.RawMessage{}}
	var err error
	if s.values, err = readSettings(s.path); err != nil {
		return s, fmt.Errorf("%s: %w", s.path, err)
	}
	return s, nil
}

func readSettings(path string) (map[string]json.RawMessage, error) {
	values := map[string]json.RawMessage{}
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return values, nil
	} else if err != nil {
		return values, err
	}
	defer f.Close()
	text, err := textfile.Read(f, maxSettingsBytes)
	if err != nil || strings.TrimSpace(text) == "" {
		return values, err
	}
	var raw map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &raw); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return values, fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return values, errors.New("the settings are not a JSON object")
	}
	for key, value := range raw {
		values[strings.ToLower(key)] = value
	}
	return values, nil
}

// Get decodes the value of key into the pointer value, and reports whether it could.
// Fill value with defaults first: fields that the file lacks are left alone.
func (s *Settings) Get(key string, value any) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return json.Unmarshal(s.values[strings.ToLower(key)], value) == nil
}

// Set changes a value in memory. One that JSON cannot hold is ignored.
func (s *Settings) Set(key string, value any) {
	raw, err := json.Marshal(value)
	if err != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	key = strings.ToLower(key)
	s.values[key], s.changed[key] = raw, raw
}

// Save writes the changed keys, and keeps what another window saved under the
// others. A file that cannot be read is first renamed to settings.json.damaged.
func (s *Settings) Save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	s.mu.Lock()
	changed := maps.Clone(s.changed)
	s.mu.Unlock()
	if len(changed) == 0 {
		return nil
	}
	values, err := readSettings(s.path)
	if err != nil {
		if err := safefile.Rename(s.path, s.path+".damaged"); err != nil {
			return err
		}
	}
	maps.Copy(values, changed)
	if values["version"] == nil {
		values["version"] = fmt.Append(nil, settingsVersion)
	}
	text, err := json.MarshalIndent(values, "", "  ")
	if err == nil {
		err = safefile.Bytes(s.path, append(text, '\n')).Create()
	}
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.changed, func(key string, raw json.RawMessage) bool { return slices.Equal(raw, changed[key]) })
	return nil
}

// Recent lists the files last opened or saved, newest first.
func (s *Settings) Recent() (paths []string) {
	s.Get("recent", &paths)
	return paths[:min(len(paths), maxRecent)]
}

// AddRecent puts a file at the top of Recent.
func (s *Settings) AddRecent(path string) {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	others := slices.DeleteFunc(s.Recent(), func(p string) bool { return p == path })
	s.Set("recent", append([]string{path}, others[:min(len(others), maxRecent-1)]...))
}

// ClearRecent empties Recent.
func (s *Settings) ClearRecent() { s.Set("recent", []string{}) }
