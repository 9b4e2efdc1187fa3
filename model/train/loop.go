package train

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"unmask/model/internal/cputime"
	"unmask/model/nn/graph"
)

// The least steps between automatic evaluations, which would otherwise swamp a short run.
// Fine-tuning on a few levels is at its best within dozens of steps.
const (
	minEvalGap       = 50
	minTuningEvalGap = 10
)

// loop decides what to do next from the position alone, so that a resumed run
// does just what an unbroken one would.
func (r *run) loop(ctx context.Context) error {
	for {
		var err error
		switch {
		case r.Paused != nil && r.Paused.Load():
			err = r.rest(ctx)
		case r.finished():
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case r.evaluationDue():
			err = r.evaluate(ctx)
		default:
			err = r.step(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// rest saves first, since a pause may outlast the program.
func (r *run) rest(ctx context.Context) error {
	if err := r.save(); err != nil {
		return err
	}
	for r.Paused.Load() && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
	r.lap()
	return ctx.Err()
}

func (r *run) done() float64 { return r.Settings.done(r.at.Spent) }

func (r *run) finished() bool { return r.overfits() || r.done() == 1 && !r.evaluationDue() }

func (r *run) evaluationDue() bool {
	step := r.at.Spent.Steps
	last := r.at.EvalStep
	switch {
	case step == last:
		return false
	case r.done() == 1:
		return true
	case r.Settings.EvalEvery > 0:
		return step%r.Settings.EvalEvery == 0
	}
	tenth := func(done float64) float64 { return math.Floor(10*done + 1e-9) }
	doubled := step >= 2*last
	newTenth := tenth(r.done()) > tenth(r.at.EvalDone)
	if r.Settings.From != "" && doubled && step-last >= minTuningEvalGap {
		return true
	}
	return step-last >= minEvalGap && (newTenth || doubled && r.done() < 0.075)
}

func (r *run) step(ctx context.Context) error {
	step := Step{Number: r.at.Spent.Steps + 1, Seed: r.Settings.Seed, Done: r.done()}
	loss, more, err := r.task.Gradient(ctx, step)
	if err != nil {
		return err
	}
	if !graph.Finite(loss) {
		return r.diverged("the loss", step.Number)
	}
	update := r.Settings.Update(step)
	norm, err := r.session.Update(update)
	if err != nil {
		return err
	}
	if !graph.Finite(norm) {
		return r.diverged("the gradient", step.Number)
	}
	r.at.Spent.Steps++
	r.at.LossSum += loss
	if err := r.record(Record{Loss: loss, Rate: update.AdamRate, Norm: norm, Metrics: more.loggable()}); err != nil {
		return err
	}
	if r.at.Spent.Seconds-r.saved.Seconds >= r.Settings.SaveSeconds {
		return r.save()
	}
	return nil
}

func (r *run) evaluate(ctx context.Context) error {
	e, err := r.task.Evaluate(ctx)
	if err != nil {
		return err
	}
	if !graph.Finite(e.Loss + e.Score.Value + e.Score.Low + e.Score.High) {
		return r.diverged("the validation loss", r.at.Spent.Steps)
	}
	e.Metrics = e.Metrics.loggable()
	m, err := r.snapshot()
	if err != nil {
		return err
	}
	r.judge(e, m)
	if err := r.keep(e, m); err != nil {
		return err
	}
	if err := r.record(Record{Eval: &e}); err != nil {
		return err
	}
	r.at.EvalStep = r.at.Spent.Steps
	r.at.EvalDone = r.done()
	return r.save()
}

// record stamps a record, logs it and reports it.
func (r *run) record(line Record) error {
	wall, cpu := r.lap()
	r.at.Spent.Seconds += wall.Seconds()
	r.at.Spent.CPUSeconds += cpu.Seconds()
	line.Step = r.at.Spent.Steps
	line.Done = r.done()
	line.Seconds, line.CPUSeconds = r.at.Spent.Seconds, r.at.Spent.CPUSeconds
	if err := line.appendTo(r.log); err != nil {
		return err
	}
	if err := r.events.add(line); err != nil {
		return err
	}
	if r.Progress != nil {
		r.Progress(line)
	}
	return nil
}

// lap is the time since the last lap.
func (r *run) lap() (wall, cpu time.Duration) {
	lastWall, lastCPU := r.wall, r.cpu
	r.wall, r.cpu = time.Now(), cputime.Process()
	return r.wall.Sub(lastWall), r.cpu - lastCPU
}

func (r *run) diverged(what string, step int) error {
	return fmt.Errorf("%s turned NaN or infinite at step %d; %s keeps step %d: try a lower learning rate",
		what, step, filepath.Join(r.Dir, checkpointFile), r.saved.Steps)
}
