package window

// A term is a word that a view shows, for Help to explain.
type term struct{ name, meaning string }

var keyboardTerm = term{"Keyboard", "Tab moves between controls, Space presses one, Escape closes a dialog or an error, and Alt opens the menus, which show the shortcuts."}

var verdictTerms = []term{
	{"Solvable, unsolvable", "The solver found a solution, or proved that there is none."},
	{"Unknown", "The solver reached its limit before it found either."},
	{"Malformed", "Not a level: it lacks one player, or a goal for each box."},
}

var generateTerms = append([]term{
	{"Repaired", "It had no solution until a wall, or rarely two, was removed. A dashed square shows where."},
	{"Draws rejected", "The share of the model's boards that were thrown away, as beyond repair or outside your ranges."},
	{"Confidence", "The probability that the model gave a cell's tile when it drew it. The pinker the cell, the lower that was."},
	{"Boxoban", "The collection of real levels that the built-in model learned from. Another model's chart shows its own training levels."},
	effortTerm,
}, verdictTerms...)

var effortTerm = term{"Effort", "How many positions the solver had to examine: a rough measure of difficulty."}

var playTerms = []term{
	{"Deadlock", "A position from which the level cannot be solved, such as a box in a corner."},
	{"Keys", "Z undoes, Y redoes and R restarts. H makes the next push of a solution. N and P go through the pack."},
}

var trainTerms = append([]term{
	{"Validation loss", "The loss on boards that the run never trains on. If it rises while the training loss falls, the model is memorising."},
	{"Score", "The share of an evaluation's boards that come out right, with its 95% interval and their number, n."},
	{"Training accuracy", "For mazes, the share of the training cells that the network labels rightly. If it rises while the score falls, the model is memorising."},
	{"Checkpoint", "The model as it was at one evaluation. The slider above the boards chooses one."},
}, verdictTerms...)

var compareTerms = append([]term{
	{"JSD", "The Jensen–Shannon divergence between the 3×3 patterns of a sample and those of the corpus. Lower is closer."},
	{"Floor", "The JSD of as many real, held-out levels. At a JSD ÷ floor of 1, a sample is as close to the corpus as they are."},
	{"Within one wall", "Solvable as drawn, or once one wall is removed."},
	{"Published", "The paper's own figures, for its own network."},
	effortTerm,
}, verdictTerms...)

var mazeTerms = []term{
	{"Masked", "A cell that the model has yet to label as on or off the path."},
	{"Steps of unmasking", "How often the network was asked. Each step reveals one cell or more, for good."},
	{"Paths that short", "How many different shortest paths there are, counted by ordinary search. Any of them is a right answer."},
}

var arenaTerms = []term{
	{"Dead end", "How likely the network thinks it is that the level can no longer be solved."},
	{"Calls used", "How many moves the planner imagined for this step, out of those it is allowed. It needs none while its plan holds."},
}
