package training

import (
	"context"
	"fmt"

	"unmask/model/arena"
	"unmask/model/arena/agent/internal/world"
	"unmask/model/arena/pixel"
	"unmask/model/nn/modelfile"
)

// Data comes in lessons, each made from the seed when it is first needed. After
// the last they repeat, so no run keeps more than the benchmark's 2 million
// transitions, counting each labelled position as one.
const (
	examplesPerWalk = 7
	lessonWalks     = 1024
	lessonCount     = 160

	maxTransitions = lessonCount * lessonWalks * (examplesPerWalk + arena.WalkSteps + 1)
)

// A batch has examplesPerWalk examples for each walk.
type batch struct {
	examples []arena.Example
	walks    []arena.Walk
}

// A course is the part of every batch that is read at one cut.
type course struct {
	world.Config
	cut   world.Cut
	side  int // of its boards, as arena.Lesson takes it
	share int // its walks in each unit of a batch
}

// A curriculum makes the batches, and holds the lesson in use.
type curriculum struct {
	courses []course
	unit    int // the fewest walks that give each course its share
	held    []batch
	index   int
}

func newCurriculum(config world.Config) *curriculum {
	if !config.General {
		return &curriculum{courses: []course{{config, world.Whole, 0, 1}}, unit: 1}
	}
	shares := map[int]int{6: 1, 8: 11, 10: 4} // by side
	c := new(curriculum)
	for _, cut := range config.Cuts() {
		side := pixel.Side / cut.Patch
		c.courses = append(c.courses, course{config, cut, side, shares[side]})
		c.unit += shares[side]
	}
	return c
}

// lesson makes a batch for each course, with so many walks in all.
func (c *curriculum) lesson(seed string, index, walks int) []batch {
	batches := make([]batch, len(c.courses))
	for i, course := range c.courses {
		n := walks / c.unit * course.share
		batches[i].examples, batches[i].walks = arena.Lesson(seed, index, course.side, examplesPerWalk*n, n)
	}
	return batches
}

// batches returns n of a run's walks, starting at the given one, with their examples.
func (c *curriculum) batches(ctx context.Context, seed uint64, first, n int) ([]batch, error) {
	batches := make([]batch, len(c.courses))
	for walk := first; walk < first+n && ctx.Err() == nil; walk += c.unit {
		if index := walk / lessonWalks % lessonCount; c.held == nil || c.index != index {
			c.held = c.lesson(fmt.Sprint("training ", seed), index, lessonWalks)
			c.index = index
		}
		for i, from := range c.held {
			b := &batches[i]
			share := c.courses[i].share
			at := walk % lessonWalks / c.unit * share
			b.walks = append(b.walks, from.walks[at:][:share]...)
			b.examples = append(b.examples, from.examples[at*examplesPerWalk:][:share*examplesPerWalk]...)
		}
	}
	return batches, ctx.Err()
}

// transitions counts the positions in the first so many walks and their examples.
func transitions(walks int) int {
	return min(maxTransitions, walks*(examplesPerWalk+arena.WalkSteps+1))
}

// Transitions is how many a model was trained on. Runs that it was fine-tuned
// from add theirs, even where they used the same.
func Transitions(t *modelfile.Training) int {
	if t == nil {
		return 0
	}
	return transitions(t.Steps*t.Batch/(examplesPerWalk+1)) + Transitions(t.From)
}
