package corpus

import (
	"context"
	"os"
)

// Provide makes the recipe's levels if path is the recipe's own and they are missing. progress may be nil.
func (r Recipe) Provide(ctx context.Context, path string, progress func(made int)) error {
	if _, err := os.Stat(path); err == nil || path != r.Path() {
		return nil
	}
	return r.WriteFile(ctx, path, progress)
}
