// Package textfile turns text files, as people save them, into clean UTF-8.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Read returns the text of r, which may be an Input, as UTF-8 with "\n" line ends and no
// byte order mark. It refuses what is longer than limit, or is not text. See also ErrEncoding.
func Read(r io.Reader, limit int64) (string, error) {
	in, ok := r.(Input)
	if ok {
		r = in.Reader
	}
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
	if f, ok := r.(fs.File); ok {
		switch info, err := f.Stat(); {
		case err != nil:
		case info.IsDir():
			return "", errors.New("this is a folder, not a file")
		case info.Size() > limit:
			return "", tooLarge
		}
	}
	// The start alone shows whether the rest is worth reading.
	data, err := io.ReadAll(io.LimitReader(r, sniffed))
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		return "", &PNGError{io.MultiReader(bytes.NewReader(data), r)}
	}
	isArray := bytes.HasPrefix(data, []byte("\x93NUMPY"))
	if err == nil && !isArray {
		err = checkText(data, in.Encoding)
	}
	if err != nil {
		return "", err
	}
	pieces := [][]byte{data} // joined only if they fit, so that an endless pipe costs no more than the limit
	for room := limit - int64(len(data)); len(data) >= sniffed; pieces = append(pieces, data) {
		if data, err = io.ReadAll(io.LimitReader(r, 1<<20)); err != nil {
			return "", err
		}
		room -= int64(len(data))
		if room < 0 {
			return "", tooLarge
		}
	}
	if isArray {
		return "", &ArrayError{bytes.Join(pieces, nil)}
	}
	text, err := decode(bytes.Join(pieces, nil), in.Encoding)
	return evenLines(text), err
}

// PNGError is Read's refusal of a picture, which the caller may still read.
type PNGError struct{ Contents io.Reader }

func (*PNGError) Error() string { return "this is a PNG image, not a plain text file" }

// ArrayError is the same for a NumPy array.
type ArrayError struct{ Data []byte }

func (*ArrayError) Error() string { return "this is a NumPy array, not a plain text file" }

// ReadFile gives a file to read, and puts name before that function's error.
func ReadFile[T any](path, name string, read func(io.Reader) (T, error)) (none T, err error) {
	f, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer f.Close()
	value, err := read(f)
	if err != nil {
		return none, fmt.Errorf("%s: %w", name, err)
	}
	return value, nil
}

const sniffed = 1024

var signatures = [][2]string{
	{"PK\x03\x04", "a zip archive or an office document"},
	{"\x1f\x8b", "a gzip archive"},
	{"\xff\xd8\xff", "a JPEG image"},
	{"%PDF-", "a PDF document"},
	{`{\rtf`, "a rich text document"},
}

func checkText(start []byte, encoding string) error {
	for _, s := range signatures {
		if bytes.HasPrefix(start, []byte(s[0])) {
			return fmt.Errorf("this is %s, not a plain text file", s[1])
		}
	}
	if bytes.Contains(start, []byte{0}) {
		if text, _ := decode(start[:len(start)&^1], encoding); strings.Contains(text, "\x00") {
			return errors.New("this is not a text file, or it is UTF-16 and needs --encoding")
		}
	}
	return nil
}

var (
	lineEnds     = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")
	rareLineEnds = strings.NewReplacer("\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
)

// Decode is Read for bytes in memory. What does not fit their encoding becomes U+FFFD.
func Decode(data []byte) string {
	text, _ := decode(data, "")
	return evenLines(text)
}

func evenLines(text string) string {
	if strings.Contains(text, "\r") || strings.Contains(text, "\ufeff") {
		text = lineEnds.Replace(text)
	}
	if !strings.Contains(text, "\n") {
		// Among other line ends these are text, as in a JSON string.
		text = rareLineEnds.Replace(text)
	}
	return strings.TrimSuffix(text, "\x1a") // how DOS ended a file
}
