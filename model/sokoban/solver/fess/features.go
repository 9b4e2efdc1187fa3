package fess

import (
	"math/bits"
	"slices"
)

// features are what the search knows of a position. Less of each is better.
type features struct {
	mainFeatures
	hotspots int // boxes in the way of other boxes
	hidden   int // floor that the player cannot reach
	distance int // of the boxes from their nearest targets
}

// mainFeatures tell classes apart.
type mainFeatures struct {
	unpacked int // steps of the plan that are left
	stranded int // boxes that the plan will cut off before their time comes
	regions  int // that the boxes cut the floor into
	doors    int // ways round that boxes shut, without cutting anything off
}

// What each feature counts for in a score.
const (
	planWeight     = 1_000_000
	regionWeight   = 500_000
	doorWeight     = 10_000
	hotspotWeight  = 10_000
	hiddenWeight   = 300
	distanceWeight = 5
)

// score orders positions by all their features.
func (f *features) score() int {
	return (f.unpacked+f.stranded)*planWeight + f.regions*regionWeight + f.doors*doorWeight +
		f.hotspots*hotspotWeight + f.hidden*hiddenWeight + f.distance*distanceWeight
}

func (f mainFeatures) dominates(g mainFeatures) bool {
	return f.unpacked <= g.unpacked && f.stranded <= g.stranded && f.regions <= g.regions && f.doors <= g.doors
}

// judge measures a position, and then the effect on it of each turn.
type judge struct {
	*game
	plan     *plan // nil in the search that makes one
	hotspots *hotspots
	matcher  matcher

	here    features
	near    []nearStage // the stages that the position lacks at most one box of, latest first
	others  bitboard    // all boxes but the one that moves
	scratch bitboard
	// Neighbouring stops mostly feed the same steps, and then as many boxes are stranded.
	asked    strandQuestion
	stranded int
}

type nearStage struct{ stage, lacks int }

// strandQuestion is all that counts of a stop: its stage, and the steps that the box could feed unless it is in that.
type strandQuestion struct {
	stage   *stage
	outside bool
	feeds   uint64
}

// enter measures a position.
func (j *judge) enter(p *position) {
	f := features{hidden: p.free.count() - p.reach.count()}
	f.regions = 1 + j.countRegions(p.free, p.reach, j.cells())
	f.doors = 1 - f.regions
	j.scratch.set(j.floor)
	clear(j.others)
	j.asked.stage = nil
	for box := range p.boxes.all() {
		f.doors += j.gaps(j.scratch, box) - 1
		f.hotspots += j.hotspots.with(box, j.others)
		f.distance += int(j.distance[box])
		j.scratch.remove(box)
		j.others.add(box)
	}
	if j.plan != nil {
		j.near = j.near[:0]
		for i, s := range slices.Backward(j.plan.stages) {
			j.scratch.setWithout(s.boxes, p.boxes)
			if j.scratch.count() <= 1 {
				j.near = append(j.near, nearStage{i, j.scratch.first()})
			}
		}
		f.unpacked, f.stranded = j.progress(0, 0, p.reach.first())
	}
	j.here = f
}

// progress measures how far the plan has got once the box on a cell has gone to another. Both are 0 if none has.
func (j *judge) progress(from, to, player int) (unpacked, stranded int) {
	stages := j.plan.stages
	for _, near := range j.near {
		s := &stages[near.stage]
		if (near.lacks == 0 || near.lacks == to) && (from == to || !s.boxes.has(from)) && s.region.has(player) {
			return len(stages) - 1 - near.stage, j.strand(s, to)
		}
	}
	first := stages[0].boxes
	unpacked = len(stages) - 1 + first.count() - first.shared(j.others)
	if first.has(to) {
		unpacked--
	}
	return unpacked, 0
}

// strand counts the boxes, among the others and any one more, that are outside a stage and that no later step can take.
func (j *judge) strand(s *stage, more int) int {
	if j.plan.feeds == nil {
		return 0
	}
	q := strandQuestion{s, more != 0 && !s.boxes.has(more), j.plan.feeds[more]}
	if q == j.asked {
		return j.stranded
	}
	wants := j.matcher.wants[:0]
	if q.outside {
		wants = append(wants, q.feeds&s.toBring)
	}
	j.scratch.setWithout(j.others, s.boxes)
	for box := range j.scratch.all() {
		wants = append(wants, j.plan.feeds[box]&s.toBring)
	}
	j.asked = q
	j.stranded = min(j.matcher.leftOver(wants), bits.OnesCount64(s.toBring))
	return j.stranded
}

// lift prepares for the turns of the box on a cell, and returns the features that do not depend on where it goes.
func (j *judge) lift(boxes bitboard, from *stop) features {
	j.others.set(boxes)
	j.others.remove(from.cell)
	j.asked.stage = nil
	f := j.here
	f.regions -= from.parts
	f.doors -= from.gaps - from.parts
	f.hotspots -= j.hotspots.with(from.cell, j.others)
	f.distance -= int(j.distance[from.cell])
	f.hidden = j.floor.count() - boxes.count()
	return f
}

// drop completes the features that lift returned.
func (j *judge) drop(f *features, from int, to *stop, reach bitboard) {
	f.regions += to.parts
	f.doors += to.gaps - to.parts
	f.hotspots += j.hotspots.with(to.cell, j.others)
	f.distance += int(j.distance[to.cell])
	f.hidden -= reach.count()
	if j.plan != nil {
		f.unpacked, f.stranded = j.progress(from, to.cell, to.cell+j.step[to.side])
	}
}
