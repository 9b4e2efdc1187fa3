// Package view holds what the views share: fields, charts, pictures to export,
// and the interfaces by which one hands work to another. Each view is a package
// below this one, and imports none of the others.
package view

import (
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/pack"
)

// A view reaches another through one of these, with window.Find or window.Show.
// A source is a level's ID in the pack, or 0 for a level that is not from it.
type (
	// Pack keeps the user's levels.
	Pack interface {
		Project() *pack.Pack
		LevelInHand() (l level.Level, source int)
		PlayableNear(source, step int) *pack.Entry
		Keep(levels ...level.Level)
		Put(l level.Level, source int) *pack.Entry
		SetDraft(d *pack.Draft)
	}
	// Player lets the user play a level.
	Player interface {
		PlayLevel(l level.Level, source int)
	}
	// Editor lets the user change a level.
	Editor interface {
		EditLevel(l level.Level, source int)
		Edited() (l level.Level, ok bool)
		RestoreDraft(d pack.Draft)
	}
	// Generator draws Sokoban levels.
	Generator interface {
		GenerateFrom(model string)
		GenerateLikePack()
		Restore(o level.Origin)
	}
	// Trainer trains models.
	Trainer interface {
		TrainFor(puzzle, model string)
		TrainOn(puzzle, data string)
	}
	// Comparer measures models side by side.
	Comparer interface {
		CompareModels(puzzle string, paths ...string)
		CompareOrderings(puzzle, model string)
	}
	// TileGenerator draws the levels of any other game.
	TileGenerator interface{ GenerateTiles(model string) }
	// MazeSolver shows a model solving a maze.
	MazeSolver interface{ SolveWith(model string) }
	// Arena shows an agent playing.
	Arena interface {
		PlayWith(model string)
		TryEdited()
	}
)
