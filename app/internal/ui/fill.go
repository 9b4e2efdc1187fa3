package ui

import (
	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

// Fill returns a rectangle with corners of the given radius.
func Fill(colour Tone, radius float32) *fynecanvas.Rectangle {
	return &fynecanvas.Rectangle{FillColor: colour, CornerRadius: radius}
}

// Frame is Fill with an edge.
func Frame(colour, edge Tone, radius float32) *fynecanvas.Rectangle {
	return &fynecanvas.Rectangle{FillColor: colour, StrokeColor: edge, StrokeWidth: 1, CornerRadius: radius}
}

// Card sets content on a raised panel.
func Card(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(Frame(Surface, Line, 8), Pad(Gap, Gap, content))
}
