package export

import (
	"cmp"
	"crypto/sha256"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"strconv"

	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// pagePack and pageLevel are what page.js reads. An ID names progress in the browser's storage.
type pagePack struct {
	ID     string      `json:"id"`
	Title  string      `json:"title"`
	Author string      `json:"author"`
	Notes  string      `json:"notes"`
	Levels []pageLevel `json:"levels"`
}

type pageLevel struct {
	ID     string `json:"id"`
	Width  int    `json:"width"`
	Tiles  string `json:"tiles"`
	Title  string `json:"title,omitempty"`
	Author string `json:"author,omitempty"`
	Notes  string `json:"notes"`
	Par    int    `json:"par,omitempty"`
	Word   string `json:"word,omitempty"` // for the difficulty
}

func writePage(w io.Writer, p *level.Pack) error {
	page, err := template.New("").Parse(pageHTML)
	if err != nil {
		return err
	}
	pack := pagePack{Title: cmp.Or(p.Title, "Sokoban"), Author: p.Author, Notes: p.Comment}
	for i, l := range p.Levels {
		pack.Levels = append(pack.Levels, pageLevelOf(l, i))
	}
	pack.ID = pageID(pack.Title, pack.Levels[0].ID)
	return page.Execute(w, map[string]any{"Pack": pack, "Art": template.HTML(art), "Style": template.CSS(pageStyle), "Script": template.JS(pageScript)})
}

// pageLevelOf takes a level's ID from its board alone, so that players keep their progress when a pack is revised.
func pageLevelOf(l level.Level, index int) pageLevel {
	out := pageLevel{Width: l.Board.Width, Tiles: string(drawn(l.Board, []byte("# @$.*+-"))), Author: l.Author, Notes: l.AuthorsNotes(), Par: parOf(l)}
	out.ID = pageID(strconv.Itoa(out.Width), out.Tiles)
	if l.Title != strconv.Itoa(index+1) {
		out.Title = l.Title
	}
	if d, ok := numberOf(l, "difficulty"); ok {
		out.Word = difficulty.Rating{Difficulty: d}.Word()
	}
	return out
}

func pageID(a, b string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(a+"\n"+b))) }
