package arena

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
)

// Commitment binds a host to a seed and its levels without showing either.
type Commitment struct {
	SeedHash   string `json:"seed_sha256"`   // of the seed's text
	LevelsHash string `json:"levels_sha256"` // of each level's rows, then an empty line
}

// Commit returns what a host publishes when it opens a round.
func Commit(seed string, set Set) Commitment {
	levels := sha256.New()
	for _, level := range set {
		fmt.Fprintf(levels, "%s\n\n", level)
	}
	return Commitment{
		SeedHash:   fmt.Sprintf("%x", sha256.Sum256([]byte(seed))),
		LevelsHash: fmt.Sprintf("%x", levels.Sum(nil)),
	}
}

// Verify checks a revealed seed against the commitment, and returns its levels.
// An empty LevelsHash is not checked, since the seed's hash alone fixes the set.
func (c Commitment) Verify(ctx context.Context, seed string) (Set, error) {
	if !strings.EqualFold(Commit(seed, nil).SeedHash, c.SeedHash) {
		return nil, errors.New("the seed does not have the published hash")
	}
	set, err := Ramp(ctx, seed)
	if err != nil {
		return nil, err
	}
	if c.LevelsHash != "" && !strings.EqualFold(Commit(seed, set).LevelsHash, c.LevelsHash) {
		return nil, errors.New("the seed does not make the levels that were published by hash")
	}
	return set, nil
}
