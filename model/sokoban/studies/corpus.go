package studies

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/metrics"
	"unmask/model/study"
	"unmask/model/train"
)

// loadReference takes the study's corpus, or else Boxoban: the levels if they
// have been fetched, and otherwise the built-in statistics.
func loadReference(ctx context.Context, r *study.Result) (*metrics.Reference, error) {
	s := r.Study
	path := s.Options[study.DataOption]
	if path == "" && inputsOf(s).OwnCorpus {
		if c := sharedCorpus(ctx, s); c != nil {
			r.Describe("corpus", c.Description)
			return referenceOf(ctx, c, s.Threads)
		}
	}
	if fetched, present := corpus.BoxobanPath(); present {
		path = cmp.Or(path, fetched)
	}
	if path == "" {
		r.Describe("corpus", "Boxoban medium, built-in statistics")
		r.Note("Distances to training boards need the corpus itself: fetch Boxoban, or name a corpus.")
		return metrics.Boxoban(), nil
	}
	c, err := measureCorpus(ctx, path, s.Threads)
	if err != nil {
		return nil, err
	}
	r.Describe("corpus", c.description)
	return c.reference, nil
}

// measuredCorpus is what studies need of a corpus.
type measuredCorpus struct {
	file        fs.FileInfo // as it was before it was read
	description string
	reference   *metrics.Reference
}

// lastCorpus spares the window's next comparison the loading. For Boxoban it holds 30 MB.
var lastCorpus atomic.Pointer[measuredCorpus]

func measureCorpus(ctx context.Context, path string, threads int) (*measuredCorpus, error) {
	file, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	last := lastCorpus.Load()
	if last != nil && unchanged(last.file, file) {
		return last, nil
	}
	c, err := corpus.Load(ctx, path)
	if err != nil {
		return nil, err
	}
	m := &measuredCorpus{file: file, description: c.Description}
	if m.reference, err = referenceOf(ctx, c, threads); err != nil {
		return nil, err
	}
	lastCorpus.Store(m)
	return m, nil
}

func referenceOf(ctx context.Context, c *corpus.Corpus, threads int) (*metrics.Reference, error) {
	if last := lastCorpus.Load(); last != nil && last.reference.Hash == c.Hash {
		return last.reference, nil
	}
	return metrics.NewReference(ctx, c, threads)
}

// unchanged is never true of a folder, whose time says nothing of its files.
func unchanged(old, now fs.FileInfo) bool {
	return now.Mode().IsRegular() && os.SameFile(old, now) &&
		old.Name() == now.Name() && old.Size() == now.Size() && old.ModTime().Equal(now.ModTime())
}

// trainingCorpus finds a model's levels, or is nil. They are sought
// where its run says, and in the user's corpora.
func trainingCorpus(ctx context.Context, m *modelfile.Model) *corpus.Corpus {
	width, height, err := boxoban.SizeOf(m.Architecture)
	if err != nil {
		return nil
	}
	listed := slices.DeleteFunc(corpus.List(), func(path string) bool { return !strings.HasPrefix(m.Training.Data, filepath.Base(path)+":") })
	if path := train.DataPath(m); path != "" && !slices.Contains(listed, path) {
		listed = slices.Insert(listed, 0, path)
	}
	for _, path := range listed {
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
		first = cmp.Or(first, m)
		if err != nil || m.Training.DataHash != first.Training.DataHash {
			return nil
		}
	}
	if first == nil || first.Training.DataHash == metrics.Boxoban().Hash {
		return nil
	}
	return trainingCorpus(ctx, first)
}
