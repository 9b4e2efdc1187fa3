package export

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

const pddlDomainName = "sokoban-sequential"

// pddlPush is an action, given the kind of cell that the stone reaches and what that makes of it.
const pddlPush = `
  (:action push-to-%s
    :parameters (?p - player ?s - stone ?ppos ?from ?to - location ?dir - direction)
    :precondition (and (at ?p ?ppos) (at ?s ?from) (clear ?to) (is-%[1]s ?to)
                       (move-dir ?ppos ?from ?dir) (move-dir ?from ?to ?dir))
    :effect (and (not (at ?p ?ppos)) (clear ?ppos) (at ?p ?from)
                 (not (at ?s ?from)) (at ?s ?to) (not (clear ?to))
                 %s (increase (total-cost) 1)))`

// pddlDomain has the names and parameters of the 2008 and 2011 planning competitions' domain, so either will do.
func pddlDomain() []byte {
	var out lines
	out.printf(`; Sokoban. A push costs 1 and a step nothing, so an optimal plan has the fewest pushes.
(define (domain %s)
  (:requirements :typing :action-costs)
  (:types thing location direction - object player stone - thing)
  (:predicates (at ?t - thing ?l - location) (clear ?l - location) (at-goal ?s - stone)
               (is-goal ?l - location) (is-nongoal ?l - location)
               (move-dir ?from ?to - location ?dir - direction))
  (:functions (total-cost) - number)

  (:action move
    :parameters (?p - player ?from ?to - location ?dir - direction)
    :precondition (and (at ?p ?from) (clear ?to) (move-dir ?from ?to ?dir))
    :effect (and (not (at ?p ?from)) (clear ?from) (at ?p ?to) (not (clear ?to))))`, pddlDomainName)
	out.printf(pddlPush, "goal", "(at-goal ?s)")
	out.printf(pddlPush+")", "nongoal", "(not (at-goal ?s))")
	return out.Bytes()
}

func isPDDLDomain(data []byte) bool {
	return bytes.Contains(bytes.ToLower(data), []byte("(domain "+pddlDomainName+")"))
}

var pddlDirections = map[byte]string{'l': "dir-left", 'u': "dir-up", 'r': "dir-right", 'd': "dir-down"}

// pddlProblem has a location for each cell that is inside the walls or holds a piece.
func pddlProblem(p *level.Pack, i int) []byte {
	b := p.Levels[i].Board
	inside := b.Inside()
	name := func(cell int) string { return fmt.Sprintf("pos-%02d-%02d", cell%b.Width+1, cell/b.Width+1) }
	var objects, facts, goals lines
	stones := 0
	for cell, t := range b.Tiles {
		if t == sokoban.Wall || t == sokoban.Floor && !inside[cell] {
			continue
		}
		at := name(cell)
		objects.printf("    %s - location", at)
		if t.HasGoal() {
			facts.printf("    (is-goal %s)", at)
		} else {
			facts.printf("    (is-nongoal %s)", at)
		}
		switch {
		case t.HasPlayer():
			facts.printf("    (at player-01 %s)", at)
		case t.HasBox():
			stones++
			objects.printf("    stone-%02d - stone", stones)
			facts.printf("    (at stone-%02d %s)", stones, at)
			goals.printf("    (at-goal stone-%02d)", stones)
		default:
			facts.printf("    (clear %s)", at)
		}
		if t == sokoban.BoxOnGoal {
			facts.printf("    (at-goal stone-%02d)", stones)
		}
		for d := range sokoban.Direction(4) {
			if next := b.Neighbour(cell, d); next >= 0 && inside[cell] && inside[next] {
				facts.printf("    (move-dir %s %s %s)", at, name(next), pddlDirections[d.Letter(false)])
			}
		}
	}
	var out lines
	out.printf("; %s", unsealed)
	out.printf("; %s", strings.Trim(strconv.QuoteToASCII(p.Levels[i].Title), `"`)) // planners read only ASCII
	for _, row := range b.Rows() {
		out.printf("; %s", row)
	}
	out.printf(`(define (problem %s-%03d)
  (:domain %s)
  (:objects
    dir-down dir-left dir-right dir-up - direction
    player-01 - player
%s  )
  (:init
%s    (= (total-cost) 0))
  (:goal (and
%s  ))
  (:metric minimize (total-cost)))`, folderStem, i+1, pddlDomainName, &objects, &facts, &goals)
	return out.Bytes()
}
