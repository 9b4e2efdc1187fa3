package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"unmask/app/internal/output"
	"unmask/model/files/safefile"
	"unmask/model/sokoban/generate/sample"
)

// withReveals gives run a function that writes a sample's reveals to the file of --reveals, if there is one.
func withReveals(cmd *cobra.Command, run func(record func(sample.Sample) error) error) error {
	path := flagText(cmd, "reveals")
	switch {
	case path == "":
		return run(func(sample.Sample) error { return nil })
	case sameOutput(cmd, path, cmp.Or(outputPath(cmd), "-")):
		return errors.New("the levels and --reveals would go to the same place: name another file for one of them")
	}
	return sayKept(cmd, "reveal record", writeTo(cmd, path, func(w io.Writer) error {
		out := sample.NewRevealWriter(w)
		count := 0
		failure := run(func(s sample.Sample) error {
			count++
			return out.Write(s)
		})
		return output.Finish(count, failure, out.Close)
	}))
}

// sameOutput also knows of files that do not exist yet.
func sameOutput(cmd *cobra.Command, a, b string) bool {
	find := func(path string) (folder os.FileInfo, name string) {
		if stdout, ok := cmd.OutOrStdout().(*os.File); ok && path == "-" {
			info, _ := stdout.Stat()
			return info, ""
		}
		if info, err := os.Stat(path); err == nil {
			return info, ""
		}
		if target, err := safefile.Target(path); err == nil {
			path = target
		}
		folder, _ = os.Stat(filepath.Dir(path))
		return folder, filepath.Base(path)
	}
	x, nameX := find(a)
	y, nameY := find(b)
	return a == b || os.SameFile(x, y) && nameX == nameY
}
