package maze

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The benchmark's symbols. A typed maze may also use lower case, E for the goal,
// A and B for the ends, * X or + for the path, and a dot or an underscore for an open cell.
const (
	wallSymbol, openSymbol, pathSymbol = '#', ' ', 'o'
	startSymbol, goalSymbol            = 'S', 'G'
)

// symbolOf gives the benchmark's spelling of a character, or 0 if it is no cell.
func symbolOf(r rune) byte {
	switch r {
	case '#', '█':
		return wallSymbol
	case ' ', '.', '_', '\u00a0':
		return openSymbol
	case 'o', 'O', '*', 'X', '+':
		return pathSymbol
	case 'S', 's', 'A':
		return startSymbol
	case 'G', 'g', 'E', 'e', 'B':
		return goalSymbol
	}
	return 0
}

// Rows spells the maze as the benchmark does, with an answer if it is not nil.
func (m Maze) Rows(a Answer) []string {
	rows := make([]string, m.Height)
	row := make([]byte, m.Width)
	for cell, wall := range m.Walls {
		symbol := byte(openSymbol)
		switch {
		case cell == m.Start:
			symbol = startSymbol
		case cell == m.Goal:
			symbol = goalSymbol
		case a != nil && a[cell]:
			symbol = pathSymbol
		case wall:
			symbol = wallSymbol
		}
		row[cell%m.Width] = symbol
		if cell%m.Width == m.Width-1 {
			rows[cell/m.Width] = string(row)
		}
	}
	return rows
}

// Text is Rows as lines, with dots for spaces, which editors and mail trim.
func (m Maze) Text(a Answer) string {
	return strings.ReplaceAll(strings.Join(m.Rows(a), "\n"), " ", ".") + "\n"
}

// FromRows reads a maze with both its ends, and its answer if any cell is marked.
func FromRows(rows []string) (Maze, Answer, error) {
	d, err := draw(rows)
	if err != nil {
		return Maze{}, nil, err
	}
	if starts, goals := d.count(startSymbol), d.count(goalSymbol); starts != 1 || goals != 1 {
		return Maze{}, nil, endsError(starts, goals)
	}
	m, marks := d.maze()
	return m, marks, nil
}

// draw reads rows of symbols. Short rows are padded with open cells.
func draw(rows []string) (drawing, error) {
	var d drawing
	for _, row := range rows {
		d.width = max(d.width, utf8.RuneCountInString(row))
	}
	if err := checkSize(d.width, len(rows)); err != nil {
		return d, err
	}
	d.cells = bytes.Repeat([]byte{openSymbol}, d.width*len(rows))
	crosses := false
	for y, row := range rows {
		cell := y * d.width
		for _, r := range row {
			d.cells[cell] = symbolOf(r)
			if d.cells[cell] == 0 {
				return d, fmt.Errorf("%q in row %d of the maze is not one of # S G o, a space or a dot", r, y+1)
			}
			crosses = crosses || r == 'X' || r == '+'
			cell++
		}
	}
	// With no # in sight, X and + are as likely to be walls.
	if crosses && d.count(wallSymbol) == 0 {
		if m, marks := d.maze(); m.Validate() != nil || !m.Check(marks).Valid() {
			return d, errors.New("the maze has no # for a wall, and its X or + make no path from S to G: if they are walls, write them as #")
		}
	}
	return d, nil
}

// parseField reads a maze from a CSV field: a square in one row-major string,
// or any shape with a line for each row.
func parseField(field string) (Maze, Answer, error) {
	if field == "" {
		return Maze{}, nil, errors.New("it is empty")
	}
	if strings.Contains(field, "\n") {
		return FromRows(strings.SplitN(strings.Trim(field, "\n"), "\n", MaxSide+1))
	}
	cells := utf8.RuneCountInString(field)
	side := int(math.Sqrt(float64(cells)))
	if side*side != cells || side < 2 || side > MaxSide {
		return Maze{}, nil, fmt.Errorf("its %d cells do not make a square of side 2 to %d (spaces at its ends are cells: were they trimmed?)", cells, MaxSide)
	}
	var rows []string
	for row := range slices.Chunk([]rune(field), side) {
		rows = append(rows, string(row))
	}
	return FromRows(rows)
}

func isField(field string) bool {
	_, _, err := parseField(field)
	return err == nil
}

// field is the inverse of parseField.
func (m Maze) field(a Answer) string {
	if m.Width == m.Height {
		return strings.Join(m.Rows(a), "")
	}
	return strings.Join(m.Rows(a), "\n") + "\n"
}
