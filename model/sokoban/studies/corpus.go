package studies

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/metrics"
	"unmask/model/study"
	"unmask/model/train"
)

// trainingCorpus finds a model's levels, or is nil. They are sought
// where its run says, and in the user's corpora.
func trainingCorpus(ctx context.Context, m *modelfile.Model) *corpus.Corpus {
	width, height, err := boxoban.SizeOf(m.Architecture)
	if err != nil {
		return nil
	}
	paths := train.DataPaths(m)
	for _, path := range corpus.List() {
		if strings.HasPrefix(m.Training.Data, filepath.Base(path)+":") && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		if c, err := corpus.LoadSized(ctx, path, width, height); err == nil && c.Hash == m.Training.DataHash {
			return c
		}
	}
	return nil
}

// sharedCorpus is the corpus that all the study's models learned from, unless
// that is Boxoban or not at hand. A model that does not open is reported by its trial.
func sharedCorpus(ctx context.Context, s study.Study) *corpus.Corpus {
	var first *modelfile.Model
	for _, name := range s.ModelNames() {
		m, err := modelfile.Open(name, modelfile.Sokoban)
		if err != nil || m.Training.DataHash == metrics.Boxoban().Hash || first != nil && m.Training.DataHash != first.Training.DataHash {
			return nil
		}
		first = cmp.Or(first, m)
	}
	if first == nil {
		return nil
	}
	return trainingCorpus(ctx, first)
}
