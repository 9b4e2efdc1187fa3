package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"unmask/model/files/textfile"
)

// printAs writes a value as one line of JSON, or else its text.
func printAs(w io.Writer, asJSON bool, value any, text string) error {
	if asJSON {
		return json.NewEncoder(w).Encode(value)
	}
	_, err := io.WriteString(w, text)
	return err
}

// encodingFlag adds --encoding to a command that calls readInput.
func encodingFlag(cmd *cobra.Command) {
	cmd.Flags().String("encoding", "", "the input's encoding, a `NAME` such as windows-1251 or shift_jis (default UTF-8, or what XML declares)")
}

// readInput reads a text file, where "-" is standard input, and names it in errors.
func readInput[T any](cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (v T, err error) {
	decoded := func(r io.Reader) (T, error) {
		return read(textfile.Input{Reader: r, Encoding: flagText(cmd, "encoding")})
	}
	if path != "-" {
		return textfile.ReadFile(path, path, decoded)
	}
	if v, err = decoded(cmd.InOrStdin()); err != nil {
		err = fmt.Errorf("%s: %w", inputName(path), err)
	}
	return v, err
}

func isFolder(path string) bool { return path != "-" && textfile.IsFolder(path) }

// inputName is how messages refer to a file argument.
func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

func flagText(cmd *cobra.Command, name string) string {
	if flag := cmd.Flag(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}
