package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/sokoban/metrics"
	"unmask/model/train"
)

const dataHelp = "levels in a zip, a folder or a file; without it, Boxoban once it is fetched"

// load reads the data, and fits the task's network to its boards.
func (t *task) load(ctx context.Context, setup train.Setup, m masking) error {
	if err := m.check(); err != nil {
		return err
	}
	if setup.Architecture != nil {
		given, err := network.Open(*setup.Architecture)
		if err != nil {
			return err
		}
		if setup.Architecture.Family != t.net.Architecture().Family {
			return fmt.Errorf("preset %s cannot train a model of the family %s", setup.Preset, setup.Architecture.Family)
		}
		t.net = given
	}
	boxoban, fetched := corpus.BoxobanPath()
	if setup.Data == "" && !fetched {
		return errors.New("there are no levels to learn from: name some with --data, or run data fetch or data make")
	}
	c, err := corpus.LoadSized(ctx, cmp.Or(setup.Data, boxoban), t.net.Width, t.net.Height)
	if err != nil {
		return err
	}
	layout := layoutOf(c)
	if setup.Architecture != nil && layout.Border < t.net.Border {
		return errors.New("the model is for boards with a border of wall, and some of these levels have none")
	}
	layout.Border = min(layout.Border, t.net.Border)
	layout.Oriented = t.net.Oriented
	if m.fixedOrder() {
		layout.Objective = m.Objective
	}
	t.net.Layout = layout
	if err := t.net.Check(); err != nil {
		return err
	}
	t.Description = train.Description{Architecture: t.net.Architecture(), Params: t.net.Params(), Data: c.Description, DataHash: c.Hash, Warnings: c.Warnings}
	t.settings = setup.Settings
	t.corpus = c
	t.yardstick = metrics.NewYardstick(c.Train, c.Valid)
	return nil
}

func layoutOf(c *corpus.Corpus) network.Layout {
	l := network.Layout{Width: c.Width, Height: c.Height, Border: 1, MinBoxes: math.MaxInt}
	for _, b := range c.Train {
		boxes := 0
		for cell, t := range b.Tiles {
			if t == sokoban.Wall {
				continue
			}
			if b.OnBorder(cell) {
				l.Border = 0
			}
			if t.HasBox() {
				boxes++
			}
			l.Stacked = l.Stacked || t == sokoban.BoxOnGoal || t == sokoban.PlayerOnGoal
		}
		l.MinBoxes, l.MaxBoxes = min(l.MinBoxes, boxes), max(l.MaxBoxes, boxes)
	}
	return l
}
