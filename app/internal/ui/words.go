package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Count writes a whole number with commas: 50,000.
func Count(n int) string { return humanize.Comma(int64(n)) }

// Plural writes a count with its noun: 1 push, 2 pushes.
func Plural(n int, one, many string) string { return Count(n) + " " + Noun(n, one, many) }

// Noun is the form that goes with a count.
func Noun(n int, one, many string) string { return english.PluralWord(n, one, many) }

// Sentence starts text with a capital, unless its first word is a file's name.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || strings.TrimFunc(word, unicode.IsLetter) != "" {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
