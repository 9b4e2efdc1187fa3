package view

import (
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/nn/modelfile"
)

// OtherFile is the action that Files adds.
const OtherFile = "Open a file…"

// Item is a value, such as a path, with the short name that a list shows.
type Item struct{ Label, Value string }

// ValueList is a drop-down list of values, followed by actions that find more.
type ValueList struct {
	*widget.Select
	Items   []Item
	Value   string
	chosen  func(value string)
	actions []window.Choice
}

// NewValueList calls chosen, which may be nil, when the user picks a value.
func NewValueList(chosen func(value string)) *ValueList {
	l := &ValueList{chosen: chosen}
	l.Select = ui.Select(nil, "", func(string) {
		if i := l.SelectedIndex(); i >= len(l.Items) {
			l.Set(l.Items, l.Value)
			l.actions[i-len(l.Items)].Do()
		} else {
			l.Choose(l.Items[i].Value)
		}
	})
	return l
}

func (l *ValueList) Set(items []Item, value string) {
	l.Items = items
	l.Value = value
	l.Options = nil
	l.Selected = ""
	for _, item := range items {
		if slices.Contains(l.Options, item.Label) {
			item.Label = item.Value
		}
		l.Options = append(l.Options, item.Label)
		if item.Value == value {
			l.Selected = item.Label
		}
	}
	for _, action := range l.actions {
		l.Options = append(l.Options, action.Label)
	}
	l.Refresh()
}

// Add selects an item, listing it first if it is new.
func (l *ValueList) Add(item Item) {
	if !slices.ContainsFunc(l.Items, func(old Item) bool { return old.Value == item.Value }) {
		l.Items = append(l.Items, item)
	}
	l.Set(l.Items, item.Value)
}

// Choose is Add for a path or a model's name, as if the user had picked it.
func (l *ValueList) Choose(value string) {
	l.Add(Item{modelfile.Label(value), value})
	if l.chosen != nil {
		l.chosen(value)
	}
}

// Files adds an action that asks for a file, and chooses it. It returns the list.
func (l *ValueList) Files(s *window.Shell, title string, kind window.FileKind) *ValueList {
	return l.Action(OtherFile, func() { s.OpenFile(title, kind, l.Choose) })
}

// Folders is Files for a folder.
func (l *ValueList) Folders(s *window.Shell, title string) *ValueList {
	return l.Action("Open a folder…", func() { s.OpenFolder(title, l.Choose) })
}

// Action adds an action, and returns the list.
func (l *ValueList) Action(label string, do func()) *ValueList {
	l.actions = append(l.actions, window.Choice{Label: label, Do: do})
	l.Set(l.Items, l.Value)
	return l
}

// Offer replaces the items, but keeps the chosen one.
func (l *ValueList) Offer(items []Item) {
	chosen := slices.IndexFunc(l.Items, func(item Item) bool { return item.Value == l.Value })
	old := l.Items
	l.Set(items, l.Value)
	if chosen >= 0 {
		l.Add(old[chosen])
	}
}

// AskForSome shows a check box for each item, and gives then the ticked values.
func AskForSome(s *window.Shell, title, verb string, items []Item, ticked []string, then func(values []string)) {
	list := container.NewVBox()
	var values []string
	on := map[string]bool{}
	for _, item := range items {
		values = append(values, item.Value)
		on[item.Value] = slices.Contains(ticked, item.Value)
		field, _ := ui.Check(item.Label, item.Value, on[item.Value], func(checked bool) { on[item.Value] = checked })
		list.Add(field)
	}
	body := ui.Wide(400, ui.Tall(min(360, list.MinSize().Height+8), ui.Scroll(ui.Pad(6, 0, list))))
	s.Ask(title, body, window.Choice{Label: "Cancel"}, window.Choice{Label: verb, Do: func() {
		then(slices.DeleteFunc(values, func(value string) bool { return !on[value] }))
	}})
}
