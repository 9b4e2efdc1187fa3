package window

import (
	"context"
	"io"
	"path/filepath"

	"unmask/model/safefile"
)

// Export asks where to save and writes the file in the background, so write
// must use only what it was given, not the view.
func (s *Shell) Export(title, name string, kind FileKind, write func(ctx context.Context, w io.Writer, path string) error) {
	s.SaveFile(title, name, kind, func(path string) {
		s.Run("Saving "+filepath.Base(path), func(ctx context.Context, _ *Job) error {
			return safefile.Write(path, func(w io.Writer) error { return write(ctx, w, path) })
		}, func(err error) {
			if err == nil {
				s.Say("Saved %s", path)
			}
		})
	})
}
