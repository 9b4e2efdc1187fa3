package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Menus are those to which a view adds its commands. Own bears the view's name.
type Menus struct{ File, Edit, Own *Menu }

// A Menu is a list of commands that is being built.
type Menu struct {
	shell *Shell
	items []*fyne.MenuItem
}

// A Command is an item of a menu. Each of its methods sets one thing, and returns it.
type Command struct {
	menu  *Menu
	item  *fyne.MenuItem
	do    func()
	wants func(text string) bool
}

// Add adds a command.
func (m *Menu) Add(label string, do func()) *Command {
	c := &Command{menu: m, do: do}
	c.item = fyne.NewMenuItem(label, func() { m.shell.perform(c) })
	m.items = append(m.items, c.item)
	return c
}

// Divide adds a line, if there is anything above it.
func (m *Menu) Divide() {
	if n := len(m.items); n > 0 && !m.items[n-1].IsSeparator {
		m.items = append(m.items, fyne.NewMenuItemSeparator())
	}
}

// Submenu adds a menu, which is greyed out if fill leaves it empty.
func (m *Menu) Submenu(label string, fill func(*Menu)) {
	sub := &Menu{shell: m.shell}
	fill(sub)
	c := m.Add(label, nil).If(sub.items != nil)
	if sub.items != nil {
		c.item.Action = nil
		c.item.ChildMenu = fyne.NewMenu("", sub.items...)
	}
}

// If greys the command out unless it can be used.
func (c *Command) If(usable bool) *Command {
	c.item.Disabled = !usable
	return c
}

// Ticked puts a tick beside the command, or none.
func (c *Command) Ticked(on bool) *Command {
	c.item.Checked = on
	return c
}

// Key gives the command a shortcut, and takes that from any above it in its menu.
func (c *Command) Key(key fyne.Shortcut) *Command {
	for _, item := range c.menu.items {
		if item.Shortcut != nil && item.Shortcut.ShortcutName() == key.ShortcutName() {
			item.Shortcut = nil
		}
	}
	c.item.Shortcut = key
	return c
}

// Ctrl is Key for a key with Ctrl, or Command on a Mac.
func (c *Command) Ctrl(key fyne.KeyName) *Command {
	return c.Key(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault})
}

// CtrlShift is Ctrl with Shift too.
func (c *Command) CtrlShift(key fyne.KeyName) *Command {
	return c.Key(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift})
}

// Pastes gives the command the key to paste. Text that it wants goes to it even while a field has the keyboard.
func (c *Command) Pastes(wants func(text string) bool) *Command {
	c.wants = wants
	return c.Key(&fyne.ShortcutPaste{})
}
