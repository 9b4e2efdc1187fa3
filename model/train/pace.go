package train

import (
	"fmt"
	"time"
)

// paceWindow, in seconds, is long enough to take in an evaluation or two.
const paceWindow = 60

// Pace measures recent speed from a run's records.
type Pace struct{ older, newer, last Record }

// Add takes the next record.
func (p *Pace) Add(r Record) {
	switch {
	case p.last.Step == 0 || r.Done < p.last.Done: // the first, or the run was lengthened
		p.older, p.newer = r, r
	case r.Seconds-p.newer.Seconds > paceWindow:
		p.older, p.newer = p.newer, r
	}
	p.last = r
}

// Boards writes the number of boards a second, for a run of that batch size.
func (p Pace) Boards(batch int) string {
	rate := float64(batch) * float64(p.last.Step-p.older.Step) / max(p.last.Seconds-p.older.Seconds, 1e-9)
	if rate < 10 {
		return fmt.Sprintf("%.1f", rate)
	}
	return fmt.Sprintf("%.0f", rate)
}

// Left estimates the time to the end of the run.
func (p Pace) Left() (left time.Duration, known bool) {
	done := p.last.Done - p.older.Done
	if done <= 0 {
		return 0, false
	}
	seconds := (1 - p.last.Done) / done * (p.last.Seconds - p.older.Seconds)
	return time.Duration(min(seconds, 9e9)) * time.Second, true
}

// Describe gives throughput and time left, for a run of that batch size.
func (p Pace) Describe(batch int) string {
	left, known := p.Left()
	if !known {
		return "measuring speed"
	}
	return fmt.Sprintf("%s boards/s, %s left", p.Boards(batch), Span(left.Seconds()))
}

// Span writes a length of time as people say it.
func Span(seconds float64) string {
	switch s := int64(seconds); {
	case s < 60:
		return fmt.Sprintf("%d s", s)
	case s < 3600:
		return fmt.Sprintf("%d min %d s", s/60, s%60)
	case s < 48*3600:
		return fmt.Sprintf("%d h %d min", s/3600, s/60%60)
	default:
		return fmt.Sprintf("%d days", s/(24*3600))
	}
}

// String gives the score with its interval.
func (s Score) String() string {
	return fmt.Sprintf("%s %.1f%% (%.1f–%.1f, n = %d)", s.Name, 100*s.Value, 100*s.Low, 100*s.High, s.N)
}
