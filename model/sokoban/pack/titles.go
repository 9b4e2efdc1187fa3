package pack

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// PatternHelp explains the patterns of Titles.
const PatternHelp = "{n} counts these levels from 1, and {nn} from 01. {place} is a level's place in the pack, {title} its old title, and {difficulty} its difficulty."

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// Titles gives the titles that a pattern makes for a selection, in the pack's order.
func (s Snapshot) Titles(ids Selection, pattern string) (titles []string, err error) {
	for i, e := range s.Entries {
		if !ids[e.ID] {
			continue
		}
		title := placeholder.ReplaceAllStringFunc(pattern, func(whole string) string {
			switch name := strings.ToLower(strings.Trim(whole, "{ }")); {
			case name != "" && strings.Trim(name, "n") == "":
				return fmt.Sprintf("%0*d", len(name), len(titles)+1)
			case name == "place":
				return strconv.Itoa(i + 1)
			case name == "title":
				return e.Title
			case name != "difficulty":
				err = fmt.Errorf("a pattern has no %s: use {n}, {nn}, {place}, {title} or {difficulty}", whole)
			case !e.Rating.Rated():
				err = fmt.Errorf("%s has no {difficulty}", e.Name(i))
			}
			return e.Rating.Figure()
		})
		if err != nil {
			return nil, err
		}
		titles = append(titles, strings.TrimSpace(title))
	}
	return titles, nil
}

// Retitle gives a selection its Titles, and returns how many changed.
func (p *Pack) Retitle(ids Selection, pattern string) (int, error) {
	titles, err := p.Titles(ids, pattern)
	return p.rewrite(func(_ int, e *Entry) bool {
		old := e.Title
		if ids[e.ID] && err == nil {
			e.Title, titles = titles[0], titles[1:]
		}
		return e.Title != old
	}), err
}

// Renumber titles each level by its place in the pack, unless it has a name.
func (p *Pack) Renumber() int {
	unnamed := Selection{}
	for _, e := range p.Entries {
		unnamed[e.ID] = !e.Named()
	}
	changed, _ := p.Retitle(unnamed, "{place}") // which every level has
	return changed
}

// NextNumber is the first of the numbers that no level has, as its title or by its place.
func (s Snapshot) NextNumber() int {
	last := len(s.Entries)
	for _, e := range s.Entries {
		last = max(last, titleNumber(e.Title))
	}
	return last + 1
}

// TitleBetween is an unused title for a level to insert at an index: after level 4, "Level 4a".
func (s Snapshot) TitleBetween(at int) string {
	number := at
	if at > 0 {
		number = cmp.Or(titleNumber(s.Entries[at-1].Title), at)
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		title := fmt.Sprintf("Level %d%c", number, letter)
		if !slices.ContainsFunc(s.Entries, func(e *Entry) bool { return e.Title == title }) {
			return title
		}
	}
	return strconv.Itoa(s.NextNumber() + 1)
}

var numberTitle = regexp.MustCompile(`^(?i:level )?(\d{1,9})[a-z]?$`)

// titleNumber is 12 for "12", "Level 12" and "Level 12b", and 0 for a title that is no number.
func titleNumber(title string) (number int) {
	if match := numberTitle.FindStringSubmatch(title); match != nil {
		number, _ = strconv.Atoi(match[1]) // nine digits always fit
	}
	return number
}
