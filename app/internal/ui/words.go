package ui

import (
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Count writes a whole number with commas: 50,000.
func Count(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural writes a count with its noun: 1 push, 2 pushes.
func Plural(n int, one, many string) string { return Count(n) + " " + Noun(n, one, many) }

// Noun is the form that goes with a count.
func Noun(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Sentence starts text with a capital, unless its first word is a file's name.
func Sentence(text string) string {
	for _, r := range text {
		if r == ' ' {
			break
		}
		if !unicode.IsLetter(r) {
			return text
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
