package level

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"unmask/model/sokoban/level/internal/xsb"
)

// Unread names the first thing in a level file that would be missing if it were read and written back in a format,
// such as a hidden comment or another program's element. It writes the file, and looks there for each of its words.
func (o Options) Unread(in io.Reader, format Format) error {
	r, text, err := o.read(in)
	switch {
	case err != nil:
		return err
	case r.Problems != nil:
		return r.Trouble()
	case r.unlike != "":
		return errors.New(r.unlike)
	case !slices.Contains(Formats(), format):
		return fmt.Errorf("%s is for export, and does not keep everything", format)
	}
	var written strings.Builder
	if err := Write(&written, format, &r.Pack); err != nil {
		return err
	}
	kept := map[string]bool{"level": true, "title": true, "comment": true, "end": true}
	for _, word := range words(written.String()) {
		kept[word] = true
	}
	markup := isXML(text)
	if markup {
		text = xmlForm.ReplaceAllStringFunc(text, func(form string) string { return strings.Repeat("\n", strings.Count(form, "\n")) })
	}
	for _, l := range xsb.Lines(text) {
		if l.Hidden && l.Text != "" && !markup {
			return fmt.Errorf("the :: comment on line %d is not kept", l.Number)
		}
		// Moves and rows are written out in full, and in the usual symbols.
		key, _ := l.Key()
		moves := key == "solution" || xsb.IsMoves(l.Words())
		if key == "legend" || l.WalledRow() || moves && format != Boxoban {
			continue
		}
		for _, word := range words(l.Text) {
			if !kept[word] {
				return fmt.Errorf("%.40q on line %d is not kept", word, l.Number)
			}
		}
	}
	return nil
}

var (
	// xmlForm is what only describes the file, or follows from its boards.
	xmlForm     = regexp.MustCompile(`(?i)<\?xml.*?\?>|<!doctype[^>]*>|\s(xmlns[\w:]*|xsi:\w+|(max)?(width|height))\s*=\s*("[^"]*"|'[^']*')|</?(email|url)\s*/?>`)
	jsonEscapes = regexp.MustCompile(`(\\u[[:xdigit:]]{4})+|\\[nrt]`)
)

// words are in lower case, and without the escapes of JSON and XML.
func words(text string) []string {
	text = jsonEscapes.ReplaceAllStringFunc(html.UnescapeString(text), func(escape string) (plain string) {
		_ = json.Unmarshal([]byte(`"`+escape+`"`), &plain) // the pattern makes it valid
		return plain
	})
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}
