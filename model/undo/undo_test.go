package undo

import (
	"testing"

	"pgregory.net/rapid"
)

func TestAHistoryIsACursorInAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h History[int]
		limit := rapid.IntRange(1, 4).Draw(t, "limit")
		present, list, at := 0, []int{0}, 0
		for i, action := range rapid.SliceOf(rapid.IntRange(-1, 1)).Draw(t, "actions") {
			moved, possible := true, at+action >= 0 && at+action < len(list)
			switch action {
			case -1:
				moved = h.Undo(&present)
			case 1:
				moved = h.Redo(&present)
			default:
				h.Record(present, limit)
				present = i + 1
				list = append(list[max(0, at+1-limit):at+1], present)
				at = len(list) - 1
			}
			if possible {
				at += action
			}
			if moved != possible || present != list[at] || h.CanUndo() != (at > 0) || h.CanRedo() != (at+1 < len(list)) {
				t.Fatalf("after action %d the state is %d, want item %d of %v", i, present, at, list)
			}
		}
	})
}
