package window

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"unmask/app/internal/ui"
)

// The menus. The third bears the present view's name.
const (
	FileMenu = iota
	EditMenu
	OwnMenu
	viewMenu
	helpMenu
)

// A Command is a menu item. One with no label is a dividing line.
type Command struct {
	Menu  int
	Label string
	Key   fyne.Shortcut // Ctrl(fyne.KeyS), or a standard one such as &fyne.ShortcutCopy{}
	// Do is nil for a command that cannot be used just now.
	Do      func()
	Checked bool
	Sub     []Command
	// Wants, for a paste, reports whether the clipboard's text is for the command
	// even while a field has the keyboard.
	Wants func(text string) bool
}

// Ctrl is a key with Ctrl, or Command on a Mac.
func Ctrl(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func CtrlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// When is do if ok, and otherwise nil, which greys a command out.
func When(ok bool, do func()) func() {
	if ok {
		return do
	}
	return nil
}

// commands lists the menu items in groups. Where two share a label or a key,
// the present view's wins.
func (s *Shell) commands() [][]Command {
	var own, shared, switches []Command
	if s.current.Commands != nil {
		own = s.current.Commands()
	}
	for i, e := range s.views {
		if e.Everywhere != nil {
			shared = append(shared, e.Everywhere()...)
		}
		switches = append(switches, Command{Menu: viewMenu, Label: e.Name, Key: Ctrl(fyne.KeyName('1' + rune(i))), Checked: e == s.current, Do: func() { s.switchTo(e) }})
	}
	shared = slices.DeleteFunc(shared, func(c Command) bool {
		return slices.ContainsFunc(own, func(o Command) bool { return c.Label != "" && o.Label == c.Label })
	})
	for i, c := range shared {
		if c.Key != nil && slices.ContainsFunc(own, func(o Command) bool { return o.Key != nil && o.Key.ShortcutName() == c.Key.ShortcutName() }) {
			shared[i].Key = nil
		}
	}

	look := func(label string, look ui.Look) Command {
		return Command{Menu: viewMenu, Label: label, Checked: s.own.Look == look, Do: func() { s.setLook(look) }}
	}
	return [][]Command{shared, own, switches, {
		{Menu: FileMenu, Label: "Quit", Key: Ctrl(fyne.KeyQ), Do: s.App.Quit},
		{Menu: OwnMenu, Label: "Stop the newest job", Key: Ctrl(fyne.KeyPeriod), Do: s.stopNewest},
		look("Light", ui.Light), look("Dark", ui.Dark), look("As the system", ui.System),
		{Menu: helpMenu, Label: "Explain this view", Key: Ctrl(fyne.KeySlash), Do: s.explain},
		{Menu: helpMenu, Label: "About Unmask", Do: s.about},
	}}
}

// UpdateMenus builds the menus again from the views' commands.
func (s *Shell) UpdateMenus() {
	if s.current == nil {
		return
	}
	var lists [helpMenu + 1][]Command
	for _, group := range s.commands() {
		for id := range lists {
			lists[id] = append(lists[id], Command{})
		}
		for _, c := range group {
			lists[c.Menu] = append(lists[c.Menu], c)
		}
	}
	main := fyne.NewMainMenu()
	own := strings.Replace(s.current.Name, "Edit", "Level", 1) // two menus cannot share a title
	for id, title := range []string{"File", "Edit", own, "View", "Help"} {
		if items := s.menuItems(lists[id]); len(items) > 0 {
			main.Items = append(main.Items, fyne.NewMenu(title, items...))
		}
	}
	s.Window.SetMainMenu(main)
}

func (s *Shell) menuItems(list []Command) (items []*fyne.MenuItem) {
	divide := false
	for _, c := range list {
		if c.Label == "" {
			divide = len(items) > 0
			continue
		}
		if divide {
			items = append(items, fyne.NewMenuItemSeparator())
			divide = false
		}
		item := &fyne.MenuItem{Label: c.Label, Shortcut: c.Key, Checked: c.Checked, IsQuit: c.Label == "Quit", Disabled: c.Do == nil && len(c.Sub) == 0}
		if len(c.Sub) > 0 {
			item.ChildMenu = fyne.NewMenu("", s.menuItems(c.Sub)...)
		} else {
			item.Action = func() { s.perform(c) }
		}
		items = append(items, item)
	}
	return items
}

// perform runs a command. Fyne gives menus the first claim on a key, so copy,
// paste and their kin are handed back to text that is being typed.
func (s *Shell) perform(c Command) {
	type typing interface {
		fyne.Shortcutable
		SelectedText() string
	}
	_, custom := c.Key.(*desktop.CustomShortcut)
	entry, typed := s.Window.Canvas().Focused().(typing)
	if typed && c.Wants != nil && !s.inDialog() && c.Wants(s.App.Clipboard().Content()) {
		typed = false
		s.Focus(s.current.Focus)
	}
	switch {
	case typed && c.Key != nil && !custom:
		entry.TypedShortcut(s.withClipboard(c.Key))
	case c.Do != nil && (!s.inDialog() || c.Label == "Quit"):
		s.Hush() // the last message is about what came before
		c.Do()
	}
}

func (s *Shell) withClipboard(key fyne.Shortcut) fyne.Shortcut {
	switch key.(type) {
	case *fyne.ShortcutCopy:
		return &fyne.ShortcutCopy{Clipboard: s.App.Clipboard()}
	case *fyne.ShortcutCut:
		return &fyne.ShortcutCut{Clipboard: s.App.Clipboard()}
	case *fyne.ShortcutPaste:
		return &fyne.ShortcutPaste{Clipboard: s.App.Clipboard()}
	}
	return key
}

// CopyText puts text on the clipboard, and says what it was.
func (s *Shell) CopyText(what, text string) {
	s.App.Clipboard().SetContent(text)
	s.Say("Copied %s", what)
}
