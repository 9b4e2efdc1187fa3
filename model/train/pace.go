package train

import (
	"fmt"
	"time"
)

// Pace measures recent speed from a run's records.
type Pace struct{ older, newer, last mark }

type mark struct {
	step          int
	done, seconds float64
	stepping      float64 // the seconds not spent on evaluations
}

// Add takes the next record.
func (p *Pace) Add(r Record) {
	now := mark{r.Step, r.Done, r.Seconds, p.last.stepping}
	if r.Eval == nil {
		now.stepping += r.Seconds - p.last.seconds
	}
	switch {
	case p.last.step == 0 || now.done < p.last.done: // the first, or the run was lengthened
		p.older, p.newer = now, now
	case now.seconds-p.newer.seconds > max(60, now.seconds/4): // long enough to take in a few evaluations
		p.older = p.newer
		p.newer = now
	}
	p.last = now
}

// Boards writes the number of boards a second, for a run of that batch size.
func (p Pace) Boards(batch int) string {
	rate := float64(batch) * float64(p.last.step-p.older.step) / max(p.last.stepping-p.older.stepping, 1e-9)
	if rate < 10 {
		return fmt.Sprintf("%.1f", rate)
	}
	return fmt.Sprintf("%.0f", rate)
}

// Left estimates the time to the end of the run.
func (p Pace) Left() (left time.Duration, known bool) {
	done := p.last.done - p.older.done
	if done <= 0 {
		return 0, false
	}
	seconds := (1 - p.last.done) / done * (p.last.seconds - p.older.seconds)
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
