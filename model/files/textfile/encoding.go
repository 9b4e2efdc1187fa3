package textfile

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Input is a reader that tells Read its encoding.
type Input struct {
	io.Reader
	Encoding string // such as windows-1251; if empty, UTF-8 or what XML declares
}

// ErrEncoding is Read's error for bytes that do not fit the encoding. It comes with
// the text, in which ASCII is intact and U+FFFD stands for what cannot be trusted.
const ErrEncoding = Advice("name its encoding with --encoding, such as windows-1252 or shift_jis")

// decode follows a byte order mark, else the encoding that is named.
func decode(data []byte, named string) (string, error) {
	if named == "" && utf8.Valid(data) { // even XML: editors save as UTF-8 and leave its declaration
		return string(data), nil
	}
	name := cmp.Or(named, declared(data), "UTF-8")
	e, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("the encoding %q is unknown: give --encoding one such as utf-8, windows-1251 or shift_jis", name)
	}
	text, _, err := transform.Bytes(xunicode.BOMOverride(e.NewDecoder()), data)
	mark := []byte(string(utf8.RuneError))
	if err != nil || bytes.Count(text, mark) <= bytes.Count(data, mark) {
		return string(text), err
	}
	if named == "" { // a short word in another encoding may pass for UTF-8
		text = notASCII.ReplaceAll(text, mark)
	}
	return string(text), fmt.Errorf("some of the text is not %s; %w", name, ErrEncoding)
}

var notASCII = regexp.MustCompile(`[^[:ascii:]]`)

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)

// declared is the encoding that XML names for itself, or "".
func declared(data []byte) string {
	if m := xmlEncoding.FindSubmatch(data[:min(len(data), sniffed)]); m != nil {
		return string(m[1])
	}
	return ""
}

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// Printable drops colour codes, and the control characters that a terminal would obey. Tabs and line ends stay.
func Printable(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

type encodingKey struct{}

// WithEncoding names the encoding of the data that a preset or a study opens under the context.
func WithEncoding(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, encodingKey{}, name)
}

// EncodingOf is the name that WithEncoding gave, or "".
func EncodingOf(ctx context.Context) string {
	name, _ := ctx.Value(encodingKey{}).(string)
	return name
}
