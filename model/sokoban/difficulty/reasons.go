package difficulty

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// Accuracy says how far to trust the scale.
const Accuracy = `On 221 levels played online, with each author held out in turn, the rank correlation
with the share of players who fail is 0.52 (95% interval 0.41 to 0.63). Few of those
levels rate above 70, so the top of the scale is extrapolated.`

// Figure is the difficulty as a whole number, with ~ before an estimate.
func (r Rating) Figure() string {
	if r.Estimate {
		return fmt.Sprintf("~%.0f", r.Difficulty)
	}
	return fmt.Sprintf("%.0f", r.Difficulty)
}

// DepthFigure is the depth, with + after a lower bound.
func (r Rating) DepthFigure() string {
	if r.DepthExact {
		return fmt.Sprint(r.Depth)
	}
	return fmt.Sprint(r.Depth, "+")
}

// Word names the part of the scale that a level is in.
func (r Rating) Word() string {
	return [...]string{"gentle", "easy", "moderate", "hard", "fiendish"}[min(4, int(r.Difficulty+0.5)/20)]
}

// Explanation is the reasons as a sentence.
func (r Rating) Explanation() string {
	text := strings.Join(r.Reasons, "; ")
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func (r *Rating) explain(b sokoban.Board, solution string) {
	say := func(format string, args ...any) { r.Reasons = append(r.Reasons, fmt.Sprintf(format, args...)) }
	m := r.Measures
	switch boxes, times := parked(b, solution); {
	case r.Status != solver.Solved:
		say("no solution was found, so the rating rests on its %s", counted(b.Count().Boxes, "box", "boxes"))
		return
	case solution == "":
		say("it starts solved")
		return
	case boxes == 0:
		say("each box goes home in one go")
	case times == boxes:
		say("%s parked and fetched again", counted(boxes, "box is", "boxes are"))
	default:
		say("%s parked and fetched again, %s in all", counted(boxes, "box is", "boxes are"), counted(times, "time", "times"))
	}
	if m.Detours > 0 {
		say("%s away from the nearest goal", counted(int(m.Detours), "push leads", "pushes lead"))
	}
	switch {
	case !trapsAreSought(b):
	case m.Traps >= 2:
		say("the opening is full of pushes that look safe and are fatal")
	case m.Traps >= 0.7:
		say("some early pushes look safe and are fatal")
	case m.Traps == 0:
		say("the opening hides no trap")
	}
	switch {
	case m.Effort == mostNodes:
		say("there are too many positions to try them all")
	case m.Effort >= 200:
		say("the solver tries %s positions", humanize.Comma(int64(m.Effort)))
	}
}

// parked counts the boxes that a solution comes back to, and how often it does.
func parked(b sokoban.Board, solution string) (boxes, times int) {
	returns := map[int]int{} // by a box's cell, once it has been pushed
	last := -1
	for _, p := range b.Pushes(solution) {
		n, pushed := returns[p.From]
		if pushed && p.From != last {
			n++
		}
		delete(returns, p.From)
		returns[p.To] = n
		last = p.To
	}
	for _, n := range returns {
		boxes += min(n, 1)
		times += n
	}
	return boxes, times
}

func counted(n int, one, many string) string {
	words := [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
	switch {
	case n == 1:
		return "one " + one
	case n < len(words):
		return words[n] + " " + many
	}
	return fmt.Sprint(n, " ", many)
}
