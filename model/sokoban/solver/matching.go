package solver

import "slices"

// matching gives each box a goal of its own at the least total of pushes, by the
// Hungarian method. No solution has fewer pushes than that total.
//
// It keeps a price on every box and goal such that no pair costs less than its two
// prices, and a matched pair costs exactly that.
type matching struct {
	boxPrice, goalPrice []int32
	owner               []int32 // by goal: its box, or -1

	slack, via, waiting []int32 // scratch
	seen                []bool
}

func (m *matching) resize(n int) {
	for _, s := range []*[]int32{&m.boxPrice, &m.goalPrice, &m.owner, &m.slack, &m.via} {
		*s = zeroed(*s, n)
	}
	m.seen = zeroed(m.seen, n)
}

// solve returns the least total, or never if the boxes cannot each have a goal.
// With very many boxes it also returns never once lim is over.
func (m *matching) solve(l *layout, boxes []int32, lim *limits) int32 {
	for g := range m.owner {
		m.owner[g], m.goalPrice[g] = -1, 0
	}
	// Most boxes can simply have their nearest goal.
	m.waiting = m.waiting[:0]
	for i, spot := range boxes {
		costs := l.toGoals(spot)
		least := slices.Min(costs)
		if least == never {
			return never
		}
		m.boxPrice[i] = least
		g := 0
		for g < len(costs) && (costs[g] != least || m.owner[g] >= 0) {
			g++
		}
		if g < len(costs) {
			m.owner[g] = int32(i)
		} else {
			m.waiting = append(m.waiting, int32(i))
		}
	}
	for _, i := range m.waiting {
		if !m.assign(l, boxes, i) || len(boxes) > manyBoxes && lim.over() {
			return never
		}
	}
	var total int32
	for i, price := range m.boxPrice {
		total += price + m.goalPrice[i]
	}
	return total
}

// manyBoxes is where one matching starts to take long enough to need stopping.
const manyBoxes = 128

// assign finds a goal for one more box along the cheapest chain of displaced boxes.
func (m *matching) assign(l *layout, boxes []int32, first int32) bool {
	n := len(boxes)
	slack := m.slack[:n]
	via := m.via[:n]
	seen := m.seen[:n]
	owner := m.owner[:n]
	goalPrice := m.goalPrice[:n]
	for g := range slack {
		slack[g] = never
		seen[g] = false
	}
	goal, reached := int32(-1), int32(0)
	for box := first; box >= 0; box = owner[goal] {
		base := reached - m.boxPrice[box]
		from := goal
		reached = never / 2
		for g, cost := range l.toGoals(boxes[box])[:n] {
			if seen[g] {
				continue
			}
			if d := base + cost - goalPrice[g]; d < slack[g] {
				slack[g], via[g] = d, from
			}
			if slack[g] < reached {
				reached = slack[g]
				goal = int32(g)
			}
		}
		if goal == from {
			return false
		}
		seen[goal] = true
	}
	m.boxPrice[first] += reached
	for g, box := range owner {
		if seen[g] && box >= 0 {
			goalPrice[g] -= reached - slack[g]
			m.boxPrice[box] += reached - slack[g]
		}
	}
	for ; via[goal] >= 0; goal = via[goal] {
		owner[goal] = owner[via[goal]]
	}
	owner[goal] = first
	return true
}

// change is a lower bound, from the prices alone, on how much the total rises
// when a box moves to a spot with the given costs.
func (m *matching) change(box int32, costs []int32) int32 {
	least := int32(never)
	for g, cost := range costs {
		least = min(least, cost-m.goalPrice[g])
	}
	return least - m.boxPrice[box]
}
