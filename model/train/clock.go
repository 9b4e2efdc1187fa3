package train

import (
	"time"

	"unmask/model/internal/cputime"
)

// stopwatch adds wall-clock and CPU time to a run's spending.
type stopwatch struct {
	wall time.Time
	cpu  time.Duration
}

func startWatch() stopwatch { return stopwatch{time.Now(), cputime.Process()} }

// lap adds the time since the last lap.
func (w *stopwatch) lap(spent *Budget) {
	now := startWatch()
	spent.Seconds += now.wall.Sub(w.wall).Seconds()
	spent.CPUSeconds += (now.cpu - w.cpu).Seconds()
	*w = now
}
