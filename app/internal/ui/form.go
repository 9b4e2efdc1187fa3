package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2/widget"
)

// A Form makes controls that are bound to variables. Each starts with its variable's value.
type Form struct {
	// Submit, if set, is what Enter does in the fields that are made from then on.
	Submit func()
	reads  []func() error
	shows  []func()
}

// Bind adds a control of another kind: read stores its value, and show, which may be nil, sets it.
func (f *Form) Bind(read func() error, show func()) {
	f.reads = append(f.reads, read)
	if show != nil {
		f.shows = append(f.shows, show)
		show()
	}
}

// Read stores the controls' values in their variables, and says what is wrong with the first bad one.
func (f *Form) Read() (err error) {
	for _, read := range f.reads {
		err = cmp.Or(err, read())
	}
	return err
}

// Show sets the controls to their variables' values, and calls none of their OnChanged.
func (f *Form) Show() {
	for _, show := range f.shows {
		show()
	}
}

// Int is a field for a whole number. Read leaves the variable alone while the field is disabled.
func (f *Form) Int(to *int, low, high float64) *Number { return number(f, to, low, high) }

// Float is Int for any number.
func (f *Form) Float(to *float64, low, high float64) *Number { return number(f, to, low, high) }

// Uint64 is Int for a seed.
func (f *Form) Uint64(to *uint64) *Number { return number(f, to, 0, math.MaxUint64) }

func number[T int | uint64 | float64](f *Form, to *T, low, high float64) *Number {
	n := NewNumber("", low, high).Submits(f.Submit)
	f.Bind(func() error {
		if n.Disabled() {
			return nil
		}
		return Read(n, to)
	}, func() { n.SetNumber(fmt.Sprint(*to)) })
	return n
}

// Text is a field for a line of text. The hint shows while it is empty.
func (f *Form) Text(to *string, hint string) *Entry {
	e := NewEntry(1).Submits(f.Submit)
	e.PlaceHolder = hint
	bind(f, to, func() string { return e.Text }, e.Set)
	return e
}

// Slider is a slider whose value is written with a fmt verb, such as %.2f.
func (f *Form) Slider(to *float64, low, high, step float64, format string) *Slider {
	s := NewSlider(*to, low, high, step, format)
	bind(f, to, s.Value, s.Set)
	return s
}

// Check is a check box, whose variable follows each click. Then changed, which may be nil, is called.
func (f *Form) Check(label, help string, to *bool, changed func()) *Field {
	field, check := Check(label, help, *to, func(on bool) {
		*to = on
		Call(changed)
	})
	bind(f, to, func() bool { return check.Checked }, func(on bool) {
		check.Checked = on
		check.Refresh()
	})
	return field
}

// List is a drop-down list, whose variable follows each choice as a Check's does. The empty
// word is listed as "any", and a value that is not listed shows as the first.
func List[T ~string](f *Form, to *T, values []T, changed func()) *widget.Select {
	var words []string
	for _, value := range values {
		words = append(words, cmp.Or(string(value), "any"))
	}
	list := Select(words, "", nil)
	chosen := func() T { return values[list.SelectedIndex()] }
	list.OnChanged = func(string) {
		*to = chosen()
		Call(changed)
	}
	bind(f, to, chosen, func(value T) { Offer(list, words, words[max(0, slices.Index(values, value))]) })
	return list
}

// bind is for a control that holds no bad value.
func bind[T any](f *Form, to *T, get func() T, set func(T)) {
	f.Bind(func() error {
		*to = get()
		return nil
	}, func() { set(*to) })
}

// Call calls f unless it is nil.
func Call(f func()) {
	if f != nil {
		f()
	}
}
