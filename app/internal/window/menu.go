package window

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"unmask/app/internal/ui"
)

// menus asks the views for their commands, and adds the shell's.
func (s *Shell) menus() *fyne.MainMenu {
	file, edit, own := &Menu{shell: s}, &Menu{shell: s}, &Menu{shell: s}
	views, help := &Menu{shell: s}, &Menu{shell: s}
	for i, e := range s.views {
		if e.Everywhere != nil {
			e.Everywhere(file)
		}
		views.Add(e.Name, func() { s.switchTo(e) }).Ctrl(fyne.KeyName('1' + rune(i))).Ticked(e == s.current)
	}
	file.Divide()
	if s.current.Commands != nil {
		s.current.Commands(Menus{file, edit, own})
	}
	file.Divide()
	file.Add("Quit", s.App.Quit).Ctrl(fyne.KeyQ).item.IsQuit = true
	own.Divide()
	own.Add("Stop the newest job", s.stopNewest).Ctrl(fyne.KeyPeriod)
	views.Divide()
	views.Add("Light", func() { s.setLook(ui.Light) }).Ticked(s.own.Look == ui.Light)
	views.Add("Dark", func() { s.setLook(ui.Dark) }).Ticked(s.own.Look == ui.Dark)
	views.Add("As the system", func() { s.setLook(ui.System) }).Ticked(s.own.Look == ui.System)
	help.Add("Explain this view", s.explain).Ctrl(fyne.KeySlash)
	help.Add("About Unmask", s.about)

	name := strings.Replace(s.current.Name, "Edit", "Level", 1) // two menus cannot share a title
	all := []*fyne.Menu{
		fyne.NewMenu("File", file.items...), fyne.NewMenu("Edit", edit.items...), fyne.NewMenu(name, own.items...),
		fyne.NewMenu("View", views.items...), fyne.NewMenu("Help", help.items...),
	}
	return fyne.NewMainMenu(slices.DeleteFunc(all, func(m *fyne.Menu) bool { return m.Items == nil })...)
}

// UpdateMenus follows a change in a view's commands. It is cheap, and leaves
// the menus alone if they look the same: to replace one closes it.
func (s *Shell) UpdateMenus() {
	if s.current == nil {
		return
	}
	shown, fresh := s.Window.MainMenu(), s.menus()
	if shown == nil || !slices.EqualFunc(shown.Items, fresh.Items, reuse) {
		s.Window.SetMainMenu(fresh)
	}
}

// reuse gives a menu the actions of a fresh one, and reports whether the two look the same.
func reuse(shown, fresh *fyne.Menu) bool {
	if shown == nil || fresh == nil {
		return shown == fresh
	}
	return shown.Label == fresh.Label && slices.EqualFunc(shown.Items, fresh.Items, func(a, b *fyne.MenuItem) bool {
		a.Action = b.Action
		return a.Label == b.Label && a.Disabled == b.Disabled && a.Checked == b.Checked && reuse(a.ChildMenu, b.ChildMenu)
	})
}

// perform runs a command. Fyne gives menus the first claim on a key, so copy,
// paste and their kin are handed back to text that is being typed.
func (s *Shell) perform(c *Command) {
	type typing interface {
		fyne.Shortcutable
		SelectedText() string
	}
	key := c.item.Shortcut
	_, custom := key.(*desktop.CustomShortcut)
	entry, typed := s.Window.Canvas().Focused().(typing)
	if typed && c.wants != nil && !s.inDialog() && c.wants(s.App.Clipboard().Content()) {
		typed = false
		s.Focus(s.current.Focus)
	}
	switch {
	case typed && key != nil && !custom:
		entry.TypedShortcut(s.withClipboard(key))
	case c.item.IsQuit, !c.item.Disabled && !s.inDialog():
		s.Hush() // the last message is about what came before
		c.do()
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
