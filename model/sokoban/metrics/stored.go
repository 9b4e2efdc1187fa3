package metrics

import (
	"compress/gzip"
	"encoding/gob"
	"io"
	"strings"
	"sync"

	"unmask/assets"
	"unmask/model/stats"
)

// Boxoban is the reference built into the program: Boxoban's medium levels,
// 450,000 for training and 50,000 held out. Callers must not change it.
// To compute it again from the levels:
//
//	go test ./model/sokoban/metrics -run Rebuild -rebuild /path/to/boxoban.zip
var Boxoban = sync.OnceValue(func() *Reference {
	r, err := readReference(strings.NewReader(assets.BoxobanStats))
	if err != nil {
		panic("the embedded corpus statistics are damaged: " + err.Error())
	}
	return r
})

// stored is a reference as a gzipped gob has it. Its patterns are apart and in order, since that packs far smaller.
type stored struct {
	Reference
	Gaps   []stats.Pattern // from the pattern before
	Counts []int
}

func readReference(packed io.Reader) (*Reference, error) {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	var s stored
	if err := gob.NewDecoder(unpacked).Decode(&s); err != nil {
		return nil, err
	}
	r := s.Reference
	r.Patterns = make(stats.Patterns, len(s.Gaps))
	var p stats.Pattern
	for i, gap := range s.Gaps {
		p += gap
		r.Patterns[p] = s.Counts[i]
	}
	return &r, nil
}
