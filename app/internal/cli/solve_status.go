package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"
)

// solveStatus shows how far the level that is waited for has been searched.
type solveStatus struct {
	terminal io.Writer

	mu        sync.Mutex
	positions []int64 // by level
	reported  int     // levels
	length    int     // of the line now shown
	updated   time.Time
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func (s *solveStatus) count(index, positions int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.positions[index] += int64(positions)
	if index == s.reported && time.Since(s.updated) > 200*time.Millisecond {
		s.length, _ = fmt.Fprintf(s.terminal, "\r%d of %d done, searching: %s positions", index, len(s.positions), humanize.Comma(s.positions[index]))
		s.updated = time.Now()
	}
}

// next takes the line away, and waits for the next level. No line shows until there has been time to print a verdict.
func (s *solveStatus) next() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.length > 0 {
		fmt.Fprintf(s.terminal, "\r%*s\r", s.length, "")
	}
	s.length = 0
	s.reported++
	s.updated = time.Now()
}
