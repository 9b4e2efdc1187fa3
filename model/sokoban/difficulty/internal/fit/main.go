// Fit prints the weights of the difficulty model, and how well it agrees with players.
//
//	go run ./model/sokoban/difficulty/internal/fit players.jsonl
//
// Each line of the file is a level: its author, its rows, and how many played and finished it.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"

	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
)

// observed is a level, and how people fared.
type observed struct {
	author  string
	logs    [4]float64
	shipped float64 // the rating by the weights in the source
	failed  float64 // as log odds
}

var names = [4]string{"depth", "effort", "detours", "traps"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("give one file of players' results")
	}
	levels, err := read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	models := heldOut(levels)
	fmt.Printf("%d levels by %d authors\nweights: %.3f\n", len(levels), len(models), fit(levels)[:len(names)])
	fmt.Println("rank correlation with the share who fail (95% interval)")
	show := func(name string, predict func(l observed) float64) {
		low, high := interval(levels, predict)
		fmt.Printf("  %-26s %.2f (%.2f–%.2f)\n", name, spearman(levels, predict), low, high)
	}
	for i, name := range names {
		show(name, func(l observed) float64 { return l.logs[i] })
	}
	show("the shipped rating", func(l observed) float64 { return l.shipped })
	show("each author held out", func(l observed) float64 { return models[l.author].predict(l) })
}

func read(path string) (levels []observed, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	authors := map[string]bool{}
	for in := json.NewDecoder(f); in.More(); {
		var l struct {
			Author           string
			Rows             []string
			Played, Finished float64
		}
		if err := in.Decode(&l); err != nil {
			return nil, fmt.Errorf("level %d: %w", len(levels)+1, err)
		}
		b, err := sokoban.FromRows(l.Rows)
		r := difficulty.Rate(context.Background(), b)
		if err != nil || !r.Rated() || l.Played < max(1, l.Finished) || l.Finished < 0 {
			return nil, fmt.Errorf("level %d needs a solvable board, and counts of who played and finished", len(levels)+1)
		}
		authors[l.Author] = true
		levels = append(levels, observed{l.Author, r.Measures.Logs(), r.Difficulty, math.Log((l.Played - l.Finished + 0.5) / (l.Finished + 0.5))})
	}
	if len(authors) < 3 {
		return nil, fmt.Errorf("%s needs levels by three authors or more", path)
	}
	return levels, nil
}
