package train

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strconv"

	"unmask/model/nn/graph"
)

// Record is a line of a run's log: a step, or the evaluation that follows one.
type Record struct {
	Step       int         `json:"step"`
	Done       float64     `json:"done"` // the share of the budget spent
	Seconds    float64     `json:"seconds"`
	CPUSeconds float64     `json:"cpu_seconds"`
	Loss       float64     `json:"loss,omitempty"`
	Rate       float64     `json:"lr,omitempty"`
	Norm       float64     `json:"grad_norm,omitempty"`
	Metrics    Metrics     `json:"metrics,omitempty"`
	Eval       *Evaluation `json:"eval,omitempty"`
}

// openLog drops what was logged after the checkpoint, since those steps will
// be taken again.
func openLog(dir string, size int64) (*os.File, error) {
	path := filepath.Join(dir, logFile)
	if info, err := os.Stat(path); err == nil && info.Size() > size {
		if err := os.Truncate(path, size); err != nil {
			return nil, err
		}
	}
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
}

// readLog visits each line that is finished. The record of a damaged one is nil.
func readLog(log io.Reader, visit func(line []byte, r *Record)) error {
	const longest = 4 << 20
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, longest)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		if n := bytes.IndexByte(data, '\n') + 1; n > 0 {
			return n, data[:n], nil
		}
		return 0, nil, nil
	})
	for lines.Scan() {
		r := new(Record)
		if json.Unmarshal(lines.Bytes(), r) != nil || r.Step <= 0 {
			r = nil
		}
		visit(lines.Bytes(), r)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than the limit of %d MiB", longest>>20)
	}
	return lines.Err()
}

// appendTo writes the record as a line of a log.
func (r Record) appendTo(log io.Writer) error {
	for _, x := range []*float64{&r.Done, &r.Seconds, &r.CPUSeconds, &r.Loss, &r.Rate, &r.Norm} {
		*x = short(*x)
	}
	return json.NewEncoder(log).Encode(r)
}

// short keeps seven digits, which halves the size of a long log.
func short(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 6, 64), 64)
	return x
}

// loggable leaves out what JSON cannot hold, such as a mean of nothing.
func (m Metrics) loggable() Metrics {
	m = maps.Clone(m)
	for name, x := range m {
		m[name] = short(x)
		if !graph.Finite(x) {
			delete(m, name)
		}
	}
	return m
}
