package canvas

// Mark is a note drawn over a cell.
type Mark uint8

// The marks, each with a shape of its own.
const (
	MarkRemoved  Mark = iota // a wall stood here before repair
	MarkFix                  // removing this wall makes the level solvable
	MarkStuck                // this box can no longer reach a goal
	MarkCursor               // the keyboard's or the pointer's cell
	MarkSelected             // part of a region, or a box being dragged
	MarkStep                 // a cell on a route
	MarkLock                 // the model may not change this cell
)

func (m Mark) paint(b brush, p *Palette) {
	frame := box(0.08, 0.08, 0.92, 0.92, 0.12)
	line := max(0.07, 1.2*b.pixel())
	switch m {
	case MarkRemoved:
		gaps := box(0.36, -1, 0.64, 2, 0).plus(box(-1, 0.36, 2, 0.64, 0))
		b.fill(frame, faded(p.accent, 0.2))
		b.fill(frame.outline(line).minus(gaps), p.accent)
	case MarkFix:
		b.fill(frame, faded(helmet, 0.3))
		b.fill(frame.outline(line), helmet)
		b.fill(disc(0.5, 0.5, 0.24), helmet)
		b.fill(stroke(0.38, 0.5, 0.62, 0.5, 0.09), black)
	case MarkStuck:
		b.fill(frame, faded(target, 0.4))
		b.fill(disc(0.5, 0.46, 0.27), white)
		b.fill(disc(0.5, 0.46, 0.235), darker(target, 0.1))
		b.fill(stroke(0.5, 0.33, 0.5, 0.48, 0.08).plus(disc(0.5, 0.595, 0.045)), white)
	case MarkCursor:
		b.fill(frame.grown(0.02).outline(line+0.05), faded(white, 0.9))
		b.fill(frame.grown(0.02).outline(line), p.accent)
	case MarkSelected:
		b.fill(everywhere, faded(p.accent, 0.45))
	case MarkStep:
		b.fill(disc(0.5, 0.5, 0.17), faded(white, 0.9))
		b.fill(disc(0.5, 0.5, 0.14), p.accent)
	case MarkLock:
		b.fill(everywhere, faded(p.accent, 0.16))
		b.fill(disc(0.76, 0.24, 0.21), faded(black, 0.8))
		b.fill(box(0.7, 0.11, 0.82, 0.3, 0.06).outline(0.035), helmet)
		b.fill(box(0.655, 0.21, 0.865, 0.36, 0.03), helmet)
	}
}
