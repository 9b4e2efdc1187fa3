package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"unmask/app/internal/ui"
)

// The menus. The third bears the present view's name.
const (
	fileMenu = iota
	editMenu
	ownMenu
	viewMenu
	helpMenu
)

// A command is a menu item. One with no label is a dividing line.
type command struct {
	menu  int
	label string
	key   fyne.Shortcut // ctrl(fyne.KeyS), or a standard one such as &fyne.ShortcutCopy{}
	// do is nil for a command that cannot be used just now.
	do      func()
	checked bool
	sub     []command
	// wants, for a paste, reports whether the clipboard's text is for the command
	// even while a field has the keyboard.
	wants func(text string) bool
}

// ctrl is a key with Ctrl, or Command on a Mac.
func ctrl(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func ctrlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// when is do if ok, and otherwise nil, which greys a command out.
func when(ok bool, do func()) func() {
	if ok {
		return do
	}
	return nil
}

// commands lists the menu items in groups. Where two share a label or a key,
// the present view's wins.
func (s *shell) commands() [][]command {
	var own, shared []command
	if s.current.commands != nil {
		own = s.current.commands()
	}
	for i := range s.views {
		if list := s.views[i].everywhere; list != nil {
			shared = append(shared, list()...)
		}
	}
	shared = slices.DeleteFunc(shared, func(c command) bool {
		return slices.ContainsFunc(own, func(o command) bool { return c.label != "" && o.label == c.label })
	})
	for i, c := range shared {
		if c.key != nil && slices.ContainsFunc(own, func(o command) bool { return o.key != nil && o.key.ShortcutName() == c.key.ShortcutName() }) {
			shared[i].key = nil
		}
	}

	var switches []command
	for i := range s.views {
		e := &s.views[i]
		switches = append(switches, command{menu: viewMenu, label: e.name, key: ctrl(fyne.KeyName('1' + rune(i))), checked: e == s.current, do: func() { s.switchTo(e) }})
	}
	look := func(label string, look ui.Look) command {
		return command{menu: viewMenu, label: label, checked: s.own.Look == look, do: func() { s.setLook(look) }}
	}
	return [][]command{shared, own, switches, {
		{menu: fileMenu, label: "Quit", key: ctrl(fyne.KeyQ), do: s.App.Quit},
		{menu: ownMenu, label: "Stop the newest job", key: ctrl(fyne.KeyPeriod), do: s.stopNewest},
		look("Light", ui.Light), look("Dark", ui.Dark), look("As the system", ui.System),
		{menu: helpMenu, label: "Explain this view", key: ctrl(fyne.KeySlash), do: s.explain},
		{menu: helpMenu, label: "About Unmask", do: s.about},
	}}
}

// updateMenus builds the menus again from the views' commands.
func (s *shell) updateMenus() {
	if s.current == nil {
		return
	}
	groups := s.commands()
	main := fyne.NewMainMenu()
	for id, title := range []string{"File", "Edit", s.current.name, "View", "Help"} {
		var list []command
		for _, group := range groups {
			list = append(list, command{})
			for _, c := range group {
				if c.menu == id {
					list = append(list, c)
				}
			}
		}
		if id == ownMenu && title == "Edit" {
			title = "Level"
		}
		if items := s.menuItems(list); len(items) > 0 {
			main.Items = append(main.Items, fyne.NewMenu(title, items...))
		}
	}
	s.Window.SetMainMenu(main)
}

func (s *shell) menuItems(list []command) (items []*fyne.MenuItem) {
	divide := false
	for _, c := range list {
		if c.label == "" {
			divide = len(items) > 0
			continue
		}
		if divide {
			items, divide = append(items, fyne.NewMenuItemSeparator()), false
		}
		item := &fyne.MenuItem{Label: c.label, Shortcut: c.key, Checked: c.checked, IsQuit: c.label == "Quit", Disabled: c.do == nil && len(c.sub) == 0}
		if len(c.sub) > 0 {
			item.ChildMenu = fyne.NewMenu("", s.menuItems(c.sub)...)
		} else {
			item.Action = func() { s.perform(c) }
		}
		items = append(items, item)
	}
	return items
}

// perform runs a command. Fyne gives menus the first claim on a key, so copy,
// paste and their kin are handed back to text that is being typed.
func (s *shell) perform(c command) {
	type typing interface {
		fyne.Shortcutable
		SelectedText() string
	}
	_, custom := c.key.(*desktop.CustomShortcut)
	entry, typed := s.Window.Canvas().Focused().(typing)
	if typed && c.wants != nil && !s.inDialog() && c.wants(s.App.Clipboard().Content()) {
		typed = false
		s.focus(s.current.focus)
	}
	switch {
	case typed && c.key != nil && !custom:
		entry.TypedShortcut(s.withClipboard(c.key))
	case !s.inDialog() || c.label == "Quit":
		if c.do != nil {
			s.hush() // the last message is about what came before
			c.do()
		}
	}
}

func (s *shell) withClipboard(key fyne.Shortcut) fyne.Shortcut {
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

// copyText puts text on the clipboard, and says what it was.
func (s *shell) copyText(what, text string) {
	s.App.Clipboard().SetContent(text)
	s.say("Copied %s", what)
}
