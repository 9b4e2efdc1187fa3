package view

import "unmask/app/internal/window"

// VerdictTerms explains what the solver says of a level.
var VerdictTerms = []window.Term{
	{Name: "Solvable, unsolvable", Meaning: "The solver found a solution, or proved that there is none."},
	{Name: "Unknown", Meaning: "The solver reached its limit before it found either."},
	{Name: "Malformed", Meaning: "Not a level: it lacks one player, or a goal for each box."},
}

// EffortTerm explains the measure of difficulty.
var EffortTerm = window.Term{Name: "Effort", Meaning: "How many positions the solver had to examine: a rough measure of difficulty."}
