// Package valid checks settings, so that every refusal is worded alike.
package valid

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// OneOf refuses a value that is not among the choices.
func OneOf[T ~string](what string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("unknown %s %q: use %s", what, value, Either(choices))
}

// Either lists choices as "a, b or c".
func Either[T ~string](choices []T) string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return english.WordSeries(words, "or")
}

// Within refuses a number that is out of range, and NaN.
func Within[T int | float64](what string, x, low, high T) error {
	if x >= low && x <= high {
		return nil
	}
	return fmt.Errorf("%s must be from %.10g to %.10g, not %.10g", what, float64(low), float64(high), float64(x))
}
