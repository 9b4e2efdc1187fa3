package level

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"unmask/model/textfile"
)

// Unread names the first thing in a level file that would be missing if it were
// read and written back, or returns nil. Besides a pack's Problems, that is what
// Read passes over in silence: hidden comments, and other programs' fields.
func Unread(r io.Reader) error {
	text, err := textfile.Read(r, MaxBytes)
	if err != nil {
		return err
	}
	p, err := Parse(text)
	if err != nil {
		return err
	}
	if err := p.Trouble(); err != nil {
		return err
	}
	switch start := strings.TrimSpace(text); {
	case isXML(start):
		return unreadXML(text)
	case isJSON(start):
		return unreadJSON(start)
	}
	return unreadText(text)
}

func unreadText(text string) error {
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		switch start := strings.TrimSpace(lines[i]); {
		case commentEnd(lines, i) > 0:
			i = commentEnd(lines, i)
		case strings.HasPrefix(unquote(lines[i]), "::"):
			return fmt.Errorf("the :: comment on line %d is not kept", i+1)
		case (isXML(start) || isJSON(start)) && len(split(text)) == 1:
			return fmt.Errorf("the text above line %d is not kept", i+1)
		}
	}
	return nil
}

// jsonFields are those of jsonLevel, then those that generate adds, which follow from the origin.
var jsonFields = strings.Fields("title rows author comment solution pushes moves games origin collection version" +
	" index status removed_walls redraws effort")

func unreadJSON(text string) error {
	d := json.NewDecoder(strings.NewReader(text))
	if strings.HasPrefix(text, "[") {
		_, _ = d.Token() // the bracket
	}
	for d.More() {
		var fields map[string]json.RawMessage
		if err := d.Decode(&fields); err != nil {
			return err
		}
		known := jsonFields
		if fields["origin"] == nil {
			known = known[:slices.Index(known, "index")]
		}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if !slices.Contains(known, strings.ToLower(name)) {
				return fmt.Errorf("the field %q is not kept", name)
			}
		}
	}
	if rest := strings.TrimSpace(text[d.InputOffset():]); rest != "" && rest != "]" {
		return fmt.Errorf("the text after the levels, %.20q, is not kept", rest)
	}
	return nil
}

// slcNames are the elements and attributes that are read, or that follow from the boards.
var slcNames = strings.Fields("sokobanlevels title description email url levelcollection level l" +
	" copyright id width height maxwidth maxheight")

func unreadXML(text string) error {
	for d := slcDecoder(text); ; {
		token, err := d.Token()
		if err != nil {
			return nil // the end; damage is among the Problems
		}
		line, _ := d.InputPos()
		switch t := token.(type) {
		case xml.Comment:
			return fmt.Errorf("the XML comment on line %d is not kept", line)
		case xml.StartElement:
			names := []string{t.Name.Local}
			for _, a := range t.Attr {
				if a.Name.Space == "" && a.Name.Local != "xmlns" { // the others point to the schema
					names = append(names, a.Name.Local)
				}
			}
			for _, name := range names {
				if !slices.Contains(slcNames, strings.ToLower(name)) {
					return fmt.Errorf("%q on line %d is not kept", name, line)
				}
			}
		}
	}
}
