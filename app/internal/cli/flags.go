package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unmask/charts"
)

// flagText is a flag's value, or "" if the command has no such flag.
func flagText(cmd *cobra.Command, name string) string {
	if flag := cmd.Flag(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

// beforeRun adds a check of the flags, which comes after the earlier ones and before any input is read.
func beforeRun(cmd *cobra.Command, check func() error) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if earlier != nil {
			if err := earlier(cmd, args); err != nil {
				return err
			}
		}
		return check()
	}
}

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "the same seed and settings give the same boards")
}

// modelFlag adds --model, whose default is already in name.
func modelFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "model", *name, "a built-in model, a model file or a run folder: `NAME|FILE`")
}

// parsed is a flag of any type, given a function that reads one. Its default is already in value.
func parsed[T comparable](value *T, kind string, parse func(text string) (T, error)) pflag.Value {
	return parsedValue[T]{value, kind, parse}
}

type parsedValue[T comparable] struct {
	value *T
	kind  string
	parse func(string) (T, error)
}

func (p parsedValue[T]) Type() string { return p.kind }

func (p parsedValue[T]) String() string {
	if *p.value == *new(T) {
		return "" // which help takes for no default
	}
	return fmt.Sprint(*p.value)
}

func (p parsedValue[T]) Set(text string) (err error) {
	*p.value, err = p.parse(text)
	return err
}

// checkedText is a flag that keeps its text, if parse accepts it.
func checkedText[T any](kind string, parse func(text string) (T, error)) pflag.Value {
	return parsed(new(string), kind, func(text string) (string, error) {
		_, err := parse(text)
		return text, err
	})
}

// choiceFlag adds a flag that takes one of some words, in any letter case. Its
// default is already in value, and a name such as "format,f" adds a short form.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, help string, choices []T) {
	name, short, _ := strings.Cut(name, ",")
	list := strings.Join(texts(choices), ", ")
	cmd.Flags().VarP(parsed(value, "WORD", func(text string) (T, error) {
		if word := T(strings.ToLower(strings.TrimSpace(text))); slices.Contains(choices, word) {
			return word, nil
		}
		return "", errors.New("use one of " + list)
	}), name, short, help+": "+list)
	completeWith(cmd, name, texts(choices))
}

func texts[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = string(v)
	}
	return all
}

// secondsOrDuration is a flag that takes 90 as well as 1m30s.
func secondsOrDuration(value *time.Duration) pflag.Value {
	return numeric{parsed(value, "duration", func(text string) (time.Duration, error) {
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		if d, err := time.ParseDuration(text); err == nil {
			return d, nil
		}
		return 0, errors.New("give a time such as 90, 90s or 1h30m")
	})}
}

// numeric is a parsed flag whose zero can be typed. Help takes "0" for no default, too.
type numeric struct{ pflag.Value }

func (n numeric) String() string { return cmp.Or(n.Value.String(), "0") }

// figureSizeFlag adds --figure-size to a command that calls statedSize.
func figureSizeFlag(cmd *cobra.Command) {
	cmd.Flags().Var(checkedText("SIZE", charts.ParseSize), "figure-size", "draw charts for a paper at exactly this size, such as 85x60mm or 3.3x2.4in, with 8-point labels")
}

func statedSize(cmd *cobra.Command) charts.Size {
	size, _ := charts.ParseSize(flagText(cmd, "figure-size")) // the flag has checked it, and without one it is zero
	return size
}

// boardSize is a flag that takes a side, or WIDTHxHEIGHT.
type boardSize struct{ width, height *int }

func (s boardSize) Type() string   { return "SIZE" }
func (s boardSize) String() string { return fmt.Sprintf("%dx%d", *s.width, *s.height) }

func (s boardSize) Set(text string) error {
	width, height, oblong := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	if !oblong {
		height = width
	}
	var errWidth, errHeight error
	*s.width, errWidth = strconv.Atoi(width)
	*s.height, errHeight = strconv.Atoi(height)
	if errWidth != nil || errHeight != nil {
		return errors.New("give a side such as 10, or a width and height such as 12x8")
	}
	return nil
}

// firstGiven is the first of some flags that the user gave, or "".
func firstGiven(cmd *cobra.Command, names ...string) string {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
		return names[i]
	}
	return ""
}
