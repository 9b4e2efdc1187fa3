package training

import (
	"context"
	"fmt"

	"unmask/model/arena"
	"unmask/model/modelfile"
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

func newBatch(seed string, index, walks int) batch {
	var b batch
	b.examples, b.walks = arena.Lesson(seed, index, examplesPerWalk*walks, walks)
	return b
}

// A lessonCache holds the lesson in use.
type lessonCache struct {
	lesson batch
	seed   uint64
	index  int
}

// batch returns n walks, starting at the given one, with their examples.
func (c *lessonCache) batch(ctx context.Context, seed uint64, first, n int) (b batch, err error) {
	for i := first; i < first+n; i++ {
		if index := i / lessonWalks % lessonCount; c.lesson.walks == nil || c.seed != seed || c.index != index {
			if err := ctx.Err(); err != nil {
				return b, err
			}
			*c = lessonCache{newBatch(fmt.Sprint("training ", seed), index, lessonWalks), seed, index}
		}
		b.walks = append(b.walks, c.lesson.walks[i%lessonWalks])
		b.examples = append(b.examples, c.lesson.examples[i%lessonWalks*examplesPerWalk:][:examplesPerWalk]...)
	}
	return b, nil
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
