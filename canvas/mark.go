package canvas

// Mark is a note drawn over a cell.
type Mark uint8

// The marks, each with a shape of its own. A later one is drawn over an earlier.
const (
	MarkRemoved  Mark = iota // a wall stood here before repair
	MarkFix                  // removing this wall makes the level solvable
	MarkStuck                // this box can no longer reach a goal
	MarkSelected             // part of a region, or a box being dragged
	MarkChanged              // the model changed this cell
	MarkStep                 // a cell on a route
	MarkLock                 // the model may not change this cell
	markFault                // a path through a maze goes wrong here
	MarkCursor               // the keyboard's or the pointer's cell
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
	case markFault:
		cross := stroke(0.22, 0.22, 0.78, 0.78, 0.17).plus(stroke(0.78, 0.22, 0.22, 0.78, 0.17))
		b.fill(cross.grown(0.07), white)
		b.fill(cross, darker(target, 0.2))
	case MarkCursor:
		b.fill(frame.grown(0.02).outline(line+0.05), faded(white, 0.9))
		b.fill(frame.grown(0.02).outline(line), p.accent)
	case MarkSelected:
		b.fill(everywhere, faded(p.accent, 0.45))
	case MarkChanged:
		b.fill(frame.outline(line+0.05), faded(white, 0.9))
		b.fill(frame.outline(line), darker(delivered, 0.15))
	case MarkStep:
		b.fill(disc(0.5, 0.5, 0.17), faded(white, 0.9))
		b.fill(disc(0.5, 0.5, 0.14), p.accent)
	case MarkLock:
		// It keeps to the rim and one corner, where no piece shows what it is.
		b.fill(box(0.03, 0.03, 0.97, 0.97, 0.08).outline(max(0.03, b.pixel())), faded(lighter(p.accent, 0.25), 0.75))
		b.fill(box(0.73, 0.01, 0.99, 0.29, 0.07), p.accent)
		b.fill(box(0.815, 0.055, 0.905, 0.19, 0.045).outline(0.025), white)
		b.fill(box(0.78, 0.135, 0.94, 0.25, 0.02), white)
	}
}
