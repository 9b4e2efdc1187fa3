package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/nn/modelfile"
)

// recipe is how one of a study's Models was trained.
type recipe struct {
	model   string
	options Choices // of the Trained axes
	seed    string
	rest    string // what else decides its weights
	hash    string // of those weights
}

// trainedAxes are the options of training by which a study's Models can be sorted.
func (p *Puzzle) trainedAxes() []Axis {
	return slices.DeleteFunc(slices.Clone(p.Axes), func(a Axis) bool { return a.Kind != Trained })
}

func (p *Puzzle) readRecipe(name string) (recipe, error) {
	m, err := modelfile.Open(name, p.Name)
	if err != nil {
		return recipe{}, err
	}
	r := recipe{model: name, options: Choices{}, hash: m.Hash()}
	isCheckpoint := filepath.Ext(name) == modelfile.Extension && filepath.Base(name) != modelfile.RunModel
	words := strings.Fields(m.Training.Command)
	rest := []string{m.Training.DataHash}
	for i := 1; i < len(words); i++ {
		flag, word := words[i-1], words[i]
		key, value, _ := strings.Cut(word, "=")
		switch {
		case flag == "--set" && slices.ContainsFunc(p.trainedAxes(), func(a Axis) bool { return a.Name == key }):
			r.options[key] = value
		case flag == "--seed":
			r.seed = word
		case flag == "--steps" && isCheckpoint: // it has taken fewer
			rest = append(rest, flag, word, fmt.Sprint(m.Training.Steps))
		case strings.HasPrefix(flag, "--") && !slices.Contains([]string{"--out", "--data", "--eval-every", "--eval-samples", "--patience"}, flag):
			rest = append(rest, flag, word)
		}
	}
	for _, a := range p.trainedAxes() {
		r.options[a.Name] = cmp.Or(r.options[a.Name], a.Default) // older models had no choice
	}
	r.rest = strings.Join(rest, " ")
	return r, nil
}

// readRecipes opens the study's Models.
func (s Study) readRecipes() (recipes []recipe, err error) {
	switch {
	case len(s.Models) == 0:
		return nil, nil
	case len(s.Puzzle.trainedAxes()) == 0:
		return nil, fmt.Errorf("models cannot be pooled in a comparison of %s: vary the model", s.Puzzle.Name)
	case len(s.Models) > maxRows:
		return nil, fmt.Errorf("a comparison has at most %d models, not %d", maxRows, len(s.Models))
	case s.values(ModelAxis) != nil:
		return nil, errors.New("the models are pooled, so the model can be neither fixed nor varied: vary the objective, schedule or weight")
	}
	for _, name := range s.Models {
		r, err := s.Puzzle.readRecipe(name)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(recipes, func(other recipe) bool { return other.hash == r.hash }); i >= 0 {
			return nil, fmt.Errorf("%s and %s have the same weights, so they cannot count as two runs", recipes[i].model, name)
		}
		recipes = append(recipes, r)
	}
	return recipes, nil
}

// trainedValues lists the values that the study's models have on an axis, the default first.
func (s Study) trainedValues(a Axis) (values []string) {
	for _, r := range s.recipes {
		switch value := r.options[a.Name]; {
		case slices.Contains(values, value):
		case value == a.Default:
			values = slices.Insert(values, 0, value)
		default:
			values = append(values, value)
		}
	}
	return values
}

// ModelsOf finds the models of a row: its one, or the runs that were trained with its choices.
func (s Study) ModelsOf(row Row) (models []string, err error) {
	if s.recipes == nil {
		return []string{row.Choices[ModelAxis]}, nil
	}
	var first recipe
	bySeed := map[string]string{}
	for _, r := range s.recipes {
		differs := func(a Axis) bool { return s.Varies(a.Name) >= 0 && row.Choices[a.Name] != r.options[a.Name] }
		if slices.ContainsFunc(s.Puzzle.trainedAxes(), differs) {
			continue
		}
		models = append(models, r.model)
		if len(models) == 1 {
			first = r
		}
		if r.rest != first.rest || !maps.Equal(r.options, first.options) {
			return nil, fmt.Errorf("%s and %s would be pooled, but their training differs in more than the seed", first.model, r.model)
		}
		if twin := bySeed[r.seed]; twin != "" && r.seed != "" {
			return nil, fmt.Errorf("%s and %s were trained from the same seed, so they cannot count as two runs", twin, r.model)
		}
		bySeed[r.seed] = r.model
	}
	if models == nil {
		return nil, fmt.Errorf("none of the models was trained with %s", row.Label)
	}
	return models, nil
}
