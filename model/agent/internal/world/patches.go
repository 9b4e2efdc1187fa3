package world

import "unmask/model/arena/pixel"

const (
	// PatchSide is the side in pixels of the patch that a cell of a latent stands for.
	PatchSide = 8
	patchRow  = 3 * PatchSide
	// PatchValues is the length of a patch: its pixels in the board's picture,
	// then in the goal's.
	PatchValues = 2 * PatchSide * patchRow
)

// shades centres and shrinks bytes. The values of a patch rise and fall
// together, so at full scale one optimiser step would swing the encoder.
var shades = func() (s [256]float32) {
	for i := range s {
		s[i] = float32(i-170) / 1024
	}
	return s
}()

// Patches cuts an observation into the encoder's input: [Cells, PatchValues].
func Patches(into []float32, o *pixel.Observation) {
	for cell := range Cells {
		corner := cell/side*PatchSide*3*pixel.Side + cell%side*patchRow
		for _, frame := range [...]*pixel.Frame{&o.Board, &o.Goal} {
			for y := range PatchSide {
				row := into[:patchRow]
				for i, v := range frame[corner+y*3*pixel.Side:][:patchRow] {
					row[i] = shades[v]
				}
				into = into[patchRow:]
			}
		}
	}
}
