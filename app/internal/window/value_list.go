package window

import (
	"slices"

	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
)

const (
	otherFile   = "Open a file…"
	otherFolder = "Open a folder…"
)

// labelled is a value, such as a path, with the short name that a list shows.
type labelled struct{ label, value string }

// valueList is a drop-down list of values, followed by actions that find more.
type valueList struct {
	*widget.Select
	items   []labelled
	value   string
	actions []choice
}

// newValueList calls chosen, which may be nil, when the user picks a value.
func newValueList(chosen func(value string), actions ...choice) *valueList {
	l := &valueList{actions: actions}
	l.Select = ui.Select(nil, "", func(string) {
		if i := l.SelectedIndex(); i >= len(l.items) {
			l.set(l.items, l.value)
			l.actions[i-len(l.items)].do()
		} else if l.value = l.items[i].value; chosen != nil {
			chosen(l.value)
		}
	})
	l.set(nil, "")
	return l
}

func (l *valueList) set(items []labelled, value string) {
	l.items, l.value, l.Options, l.Selected = items, value, nil, ""
	for _, item := range items {
		if slices.Contains(l.Options, item.label) {
			item.label = item.value
		}
		if l.Options = append(l.Options, item.label); item.value == value {
			l.Selected = item.label
		}
	}
	for _, action := range l.actions {
		l.Options = append(l.Options, action.label)
	}
	l.Refresh()
}

// add selects an item, listing it first if it is new.
func (l *valueList) add(item labelled) {
	if !slices.ContainsFunc(l.items, func(old labelled) bool { return old.value == item.value }) {
		l.items = append(l.items, item)
	}
	l.set(l.items, item.value)
}
