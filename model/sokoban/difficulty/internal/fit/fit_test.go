package main

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestFitFindsPlantedWeights(t *testing.T) {
	random, planted := rand.New(rand.NewPCG(1, 2)), model{0.5, 0, -0.3, 0.2, 2}
	levels := make([]observed, 10_000)
	for i := range levels {
		l := observed{author: strconv.Itoa(i % 3), logs: [4]float64{random.Float64(), 3 * random.Float64(), random.NormFloat64(), 5 + random.Float64()}}
		l.failed = planted.predict(l) + 0.05*random.NormFloat64()
		levels[i] = l
	}
	if got := fit(levels); !floats.EqualApprox(got[:4], planted[:4], 0.01) {
		t.Errorf("got %+v", got)
	}
	// What only one author's levels show cannot help to predict them.
	for i := 0; i < len(levels); i += 3 {
		levels[i].failed += 10
	}
	if got, want := heldOut(levels)["0"].predict(levels[0]), planted.predict(levels[0]); got > want+0.1 {
		t.Errorf("held out, a level gets %v and not %v", got, want)
	}
}

func TestTiesShareARank(t *testing.T) {
	if got := ranks([]float64{7, 1, 7, 9}); !slices.Equal(got, []float64{2.5, 1, 2.5, 4}) {
		t.Errorf("got %v", got)
	}
}
