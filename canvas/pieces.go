package canvas

// goalSprite is a target painted on the floor.
type goalSprite struct{}

func (goalSprite) paint(b brush, _ *Palette) {
	b.fill(disc(0.5, 0.5, 0.27), faded(target, 0.16))
	b.fill(disc(0.5, 0.5, 0.26).outline(max(0.065, b.pixel())), target)
	b.fill(disc(0.5, 0.5, 0.11), target)
}

// crateSprite is a box: braced wood, or green with a tick once on a goal.
type crateSprite struct{ onGoal bool }

func (c crateSprite) paint(b brush, _ *Palette) {
	paint := wood
	if c.onGoal {
		paint = delivered
	}
	body := box(0.09, 0.07, 0.91, 0.92, 0.09)
	lid := box(0.09, 0.07, 0.91, 0.81, 0.09)
	panel := box(0.21, 0.18, 0.79, 0.70, 0.03)

	b.blur(body.moved(0.02, 0.025), faded(black, 0.35), 0.1)
	b.fill(body.grown(0.02), darker(paint, 0.55))
	b.fill(body, darker(paint, 0.3))
	b.fill(lid, lighter(paint, 0.14))
	b.fill(lid.minus(lid.moved(0, 0.035)), lighter(paint, 0.45))
	b.fill(panel, darker(paint, 0.16))
	for _, x := range []float64{0.355, 0.5, 0.645} {
		b.fill(stroke(x, 0, x, 1, 0.018).within(panel), darker(paint, 0.32))
	}
	b.fill(panel.minus(panel.moved(0, 0.035)), faded(black, 0.25))
	if c.onGoal {
		tick := stroke(0.34, 0.45, 0.46, 0.57, 0.11).plus(stroke(0.46, 0.57, 0.67, 0.32, 0.11))
		b.fill(tick.moved(0, 0.025), faded(black, 0.3))
		b.fill(tick, white)
	} else {
		braces := stroke(0.21, 0.18, 0.79, 0.70, 0.11).plus(stroke(0.79, 0.18, 0.21, 0.70, 0.11))
		b.fill(braces.moved(0, 0.03).within(panel), faded(black, 0.28))
		b.fill(braces.within(panel.grown(0.01)), lighter(paint, 0.14))
	}
	for _, x := range []float64{0.155, 0.845} {
		b.fill(disc(x, 0.135, 0.02).plus(disc(x, 0.75, 0.02)), darker(paint, 0.45))
	}
}

// keeperSprite is the player, in overalls and a hard hat.
type keeperSprite struct {
	facing byte // l, u, r or d
	onGoal bool
}

func (k keeperSprite) paint(b brush, _ *Palette) {
	var look float64
	switch k.facing {
	case 'l':
		look = -0.07
	case 'r':
		look = 0.07
	}
	if k.onGoal { // the keeper hides the usual target
		b.fill(disc(0.5, 0.54, 0.41), faded(target, 0.2))
		b.fill(disc(0.5, 0.54, 0.41).outline(0.07), target)
	}
	boots := box(0.31, 0.8, 0.48, 0.93, 0.055).plus(box(0.52, 0.8, 0.69, 0.93, 0.055)).moved(look/3, 0)
	body := box(0.3, 0.54, 0.7, 0.86, 0.12)
	arms := stroke(0.33, 0.62, 0.23, 0.72, 0.11).plus(stroke(0.67, 0.62, 0.77, 0.72, 0.11))
	hands := disc(0.22, 0.74, 0.06).plus(disc(0.78, 0.74, 0.06))
	head := box(0.27, 0.2, 0.73, 0.62, 0.19)
	dome := disc(0.5, 0.31, 0.25).within(above(0.32))
	brim := box(0.21+max(look, 0), 0.28, 0.79+min(look, 0), 0.355, 0.037).moved(look/2, 0)

	b.blur(box(0.22, 0.84, 0.8, 0.96, 0.06), faded(black, 0.3), 0.08)
	b.fill(boots.plus(body).plus(arms).plus(hands).plus(head).plus(dome).plus(brim).grown(0.024), mix(overalls, black, 0.75))
	b.fill(boots, darker(wood, 0.55))
	b.fill(arms, lighter(overalls, 0.3))
	b.fill(hands, skin)
	b.fill(body, overalls)
	b.fill(head.moved(0, 0.035).within(body), faded(black, 0.25))
	if k.facing == 'u' {
		b.fill(head, darker(wood, 0.45))
	} else {
		b.fill(disc(0.42+look, 0.71, 0.025).plus(disc(0.58+look, 0.71, 0.025)), helmet)
		b.fill(head, skin)
		b.fill(disc(0.34+look, 0.52, 0.04).plus(disc(0.66+look, 0.52, 0.04)).within(head), faded(target, 0.3))
		b.fill(stroke(0.41, 0.43, 0.41, 0.46, 0.06).plus(stroke(0.59, 0.43, 0.59, 0.46, 0.06)).moved(look, 0), black)
		b.fill(disc(0.5+look, 0.49, 0.06).outline(0.02).minus(above(0.52)), darker(target, 0.4))
	}
	b.fill(dome, helmet)
	b.fill(box(0.45+look, 0, 0.55+look, 0.3, 0.03).within(dome), lighter(helmet, 0.45))
	b.fill(brim, darker(helmet, 0.12))
}
