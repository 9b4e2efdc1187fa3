package level

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"unmask/model/sokoban/level/foreign"
	"unmask/model/sokoban/level/internal/xsb"
)

// slcExtra is what SLC has no element for. It travels as JSON in a processing
// instruction, <?unmask …?>, which other programs pass over.
type slcExtra struct {
	Version  int     `json:"version"`
	Untitled bool    `json:"untitled,omitempty"`
	Comment  string  `json:"comment,omitempty"`
	Games    []Game  `json:"games,omitempty"`
	Origin   *Origin `json:"origin,omitempty"`
}

const (
	slcTarget = "unmask"
	maxDepth  = 64
)

var xmlStart = regexp.MustCompile(`(?i)^<(\?xml|!doctype sokoban|!--|sokobanlevels|levelcollection)`)

func isXML(text string) bool {
	return xmlStart.MatchString(strings.TrimSpace(text[:min(len(text), 256)]))
}

// readSLC takes names in any case, and keeps what comes before any damage.
func (r *reader) readSLC(text string) error {
	d := xml.NewDecoder(strings.NewReader(text))
	d.Strict = false
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // it is decoded already
	var (
		l     *Level // the one that is open
		rows  []string
		chars []byte // since the last tag
		notes strings.Builder
		depth int
	)
	defer func() { r.Comment = notes.String() }()
	for {
		token, damage := d.Token()
		line, _ := d.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](damage); ok {
			damage = errors.New(syntax.Msg)
		} else if depth > maxDepth {
			damage = errors.New("elements are nested too deeply")
		}
		if errors.Is(damage, io.EOF) {
			return nil
		} else if damage != nil {
			return r.report(Problem{Line: line, Reason: "the XML is damaged, and the rest was not read: " + damage.Error(), Lost: l != nil})
		}
		var err error
		switch t := token.(type) {
		case xml.StartElement:
			depth++
			chars = chars[:0]
			switch strings.ToLower(t.Name.Local) {
			case "levelcollection":
				r.Author = attribute(t, "Copyright")
			case "level":
				l = &Level{Title: attribute(t, "Id"), Author: attribute(t, "Copyright"), Line: line}
				rows = rows[:0]
			}
		case xml.CharData:
			chars = append(chars, t...)
		case xml.ProcInst:
			if t.Target == slcTarget && l != nil {
				err = r.readExtra(l, t.Inst, line)
			}
		case xml.EndElement:
			depth--
			switch name, text := strings.ToLower(t.Name.Local), string(chars); {
			case l != nil && name == "l":
				rows = append(rows, strings.Trim(text, "\n"))
			case l != nil && name == "level":
				l.Board, err = cmp.Or(r.guess.Legend, foreign.Usual).Board(rows)
				err = r.keep(*l, err)
				l = nil
			case l != nil, cleanText(text) == "":
			case name == "title":
				r.Title = text
			case name == "description":
				fmt.Fprintln(&notes, cleanText(text))
			case name == "email", name == "url":
				fmt.Fprintf(&notes, "%s%s: %s\n", strings.ToUpper(name[:1]), name[1:], oneLine(cleanText(text)))
			}
			chars = chars[:0]
		}
		if err != nil {
			return err
		}
	}
}

func (r *reader) readExtra(l *Level, text []byte, line int) error {
	var extra slcExtra
	if err := json.Unmarshal(text, &extra); err != nil {
		return r.report(Problem{Line: line, Title: oneLine(r.decoded(l.Title)), Reason: "its comment and solutions are damaged: " + err.Error()})
	}
	if extra.Untitled {
		l.Title = ""
	}
	l.Comment = extra.Comment
	l.Origin = extra.Origin
	l.Games = extra.Games
	return nil
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

var escapeXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;").Replace

func (w *Writer) slcHeader() {
	w.line(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<SokobanLevels>")
	w.line("  <Title>" + escapeXML(w.pack.Title) + "</Title>")
	// These two were elements when they were read.
	description := w.pack.Comment
	contacts := ""
	for _, name := range []string{"Url", "Email"} {
		start := strings.LastIndexByte(description, '\n') + 1
		if value, ok := strings.CutPrefix(description[start:], name+": "); ok && value == oneLine(value) && !strings.HasSuffix(description[:start], "\n\n") {
			description, contacts = description[:max(start-1, 0)], fmt.Sprintf("  <%s>%s</%[1]s>\n", name, escapeXML(value))+contacts
		}
	}
	w.line("  <Description>" + escapeXML(description) + "</Description>")
	width, height := w.pack.Largest()
	fmt.Fprintf(&w.buf, `%s  <LevelCollection Copyright="%s" MaxWidth="%d" MaxHeight="%d">`+"\n", contacts, escapeXML(w.pack.Author), width, height)
}

func (w *Writer) slcLevel(l Level) error {
	fmt.Fprintf(&w.buf, `    <Level Id="%s" Width="%d" Height="%d"`, escapeXML(cmp.Or(l.Title, strconv.Itoa(w.count+1))), l.Board.Width, l.Board.Height)
	if l.Author != "" {
		w.buf.WriteString(` Copyright="` + escapeXML(l.Author) + `"`)
	}
	w.line(">")
	for _, row := range xsb.Rows(l.Board) {
		if row == "-" && l.Board.Width > 1 {
			row = ""
		}
		w.line("      <L>" + row + "</L>")
	}
	if l.Title == "" || l.Comment != "" || len(l.Games) > 0 || l.Origin != nil {
		// JSON's escape for ">" keeps the instruction from ending early.
		extra, err := json.Marshal(slcExtra{version, l.Title == "", l.Comment, l.Games, l.Origin})
		if err != nil {
			return err
		}
		fmt.Fprintf(&w.buf, "      <?%s %s?>\n", slcTarget, extra)
	}
	w.line("    </Level>")
	return nil
}
