package charts

import "unmask/model/files/table"

// MazeReveals shows how many cells of a maze were open or path after each step.
func MazeReveals(open, path []int, settings ...table.Setting) Chart {
	series := func(name string, ink int, counts []int) Series {
		s := Series{Name: name, Ink: otherInk(ink), Dash: ink}
		for step, n := range counts {
			s.Points = append(s.Points, exact(float64(step), float64(n)))
		}
		return s
	}
	return Chart{
		Title: "Cells revealed", Empty: "No steps to show", Settings: settings,
		X: Axis{Label: "step", Whole: true}, Y: Axis{Label: "cells", Whole: true, FromZero: true},
		Series: []Series{series("open", 0, open), series("path", 1, path)},
	}
}
