package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

// Gallery is a scrolling grid of pictures. It holds only the cards in sight,
// so its cost does not depend on how many items there are.
type Gallery struct {
	Composite
	// OnSelected gets the index that the user, or Select, chose.
	OnSelected func(index int)
	// OnOpened gets the index on a double click or Enter.
	OnOpened func(index int)
	// Keys says what the keys do that the gallery has no use for.
	Keys map[fyne.KeyName]func()
	// Chosen, if set, reports the items that are marked beside the selected one.
	Chosen func(index int) bool

	item             func(index int) Item
	length, selected int
	side, footer     float32
	focused          bool
	lastTap          time.Time

	cards  []*card // a ring: item i is on card i modulo their number
	sheet  *fyne.Container
	scroll *container.Scroll
	empty  *Text
}

const (
	cardGap     = 8
	doubleClick = 400 * time.Millisecond
)

// NewGallery returns an empty gallery of cards at least side wide.
func NewGallery(side float32, item func(index int) Item) *Gallery {
	g := &Gallery{item: item, side: side, footer: captionHeight, selected: -1, empty: NewText("", Muted, Centred)}
	g.sheet = Arranged(g.sheetSize, func(fyne.Size) {})
	g.scroll = container.NewVScroll(g.sheet)
	g.scroll.OnScrolled = func(fyne.Position) { g.arrange() }
	g.Compose(g, Arranged(AtLeast(side+cardGap, side+theme.Padding()), func(size fyne.Size) {
		g.empty.Resize(size)
		g.scroll.Resize(size)
		g.Grow(g.length)
	}, g.scroll, g.empty))
	return g
}

// Titled gives each card a line for its Title, and returns the gallery.
func (g *Gallery) Titled() *Gallery {
	g.footer = 2 * captionHeight
	return g
}

// SetEmpty sets what the gallery says while it has no items.
func (g *Gallery) SetEmpty(text string) { g.empty.SetText(text) }

// Len is the number of items.
func (g *Gallery) Len() int { return g.length }

// Selected is the index of the selected item, or -1.
func (g *Gallery) Selected() int { return g.selected }

// Grow sets the number of items when the earlier ones are unchanged.
func (g *Gallery) Grow(length int) {
	g.length = length
	Show(length == 0, g.empty)
	g.sheet.Resize(g.sheet.MinSize().Max(g.scroll.Size()))
	g.scroll.Offset.Y = min(g.scroll.Offset.Y, g.sheet.Size().Height-g.scroll.Size().Height)
	g.scroll.Base.Refresh() // the bar alone: Scroll.Refresh would redraw every card
	g.arrange()
}

// Reload sets the number of items and the selection (-1 for none), and asks
// again for each item in sight. It does not call OnSelected.
func (g *Gallery) Reload(length, selected int) {
	g.selected = selected
	if selected >= length {
		g.selected = -1
	}
	for _, c := range g.cards {
		c.index = -1
	}
	g.Grow(length)
}

// Select selects an item and scrolls to it.
func (g *Gallery) Select(index int) {
	if g.length == 0 {
		return
	}
	g.selected = max(0, min(index, g.length-1))
	g.ScrollTo(g.selected)
	if g.OnSelected != nil {
		g.OnSelected(g.selected)
	}
}

// Point is Select without OnSelected.
func (g *Gallery) Point(index int) {
	if g.selected != index {
		g.selected = index
		g.ScrollTo(index)
	}
	g.arrange()
}

func (g *Gallery) chosen(index int) bool { return g.Chosen != nil && g.Chosen(index) }

// HeldKeys is the modifier keys that are down.
func HeldKeys() fyne.KeyModifier {
	if d, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return d.CurrentKeyModifiers()
	}
	return 0
}

// ScrollTo brings an item into sight.
func (g *Gallery) ScrollTo(index int) {
	cols, cell := g.grid()
	top := float32(index/cols) * cell.Height
	g.scroll.ScrollToOffset(fyne.NewPos(0, min(top, max(g.scroll.Offset.Y, top+cell.Height-cardGap-g.Size().Height))))
	g.arrange()
}

// grid gives the number of columns and the room for one card with its gap.
func (g *Gallery) grid() (cols int, cell fyne.Size) {
	width := max(g.Size().Width, g.side+cardGap) // the last gap holds the scroll bar
	cols = int(width / (g.side + cardGap))
	side := float32(int(width) / cols)
	return cols, fyne.NewSize(side, side+g.footer)
}

// sheetSize is as tall as all the cards would be.
func (g *Gallery) sheetSize() fyne.Size {
	cols, cell := g.grid()
	return fyne.NewSize(0, max(0, float32((g.length+cols-1)/cols)*cell.Height-cardGap))
}

// arrange gives a card to each item in sight.
func (g *Gallery) arrange() {
	cols, cell := g.grid()
	first := int(max(0, g.scroll.Offset.Y)/cell.Height) * cols
	end := min(g.length, (int((g.scroll.Offset.Y+g.Size().Height)/cell.Height)+1)*cols)
	for len(g.cards) < end-first {
		c := newCard(g)
		g.cards = append(g.cards, c)
		g.sheet.Objects = append(g.sheet.Objects, c)
	}
	for index := first; index < first+len(g.cards); index++ {
		c := g.cards[index%len(g.cards)]
		Show(index < end, c)
		if index >= end {
			continue
		}
		if c.index != index {
			c.show(index, g.item(index))
		}
		c.mark(index == g.selected || g.chosen(index), g.focused)
		Place(c, float32(index%cols)*cell.Width, float32(index/cols)*cell.Height, cell.Width-cardGap, cell.Height-cardGap)
	}
}

func (g *Gallery) focus() {
	if c := canvasOf(g); c != nil {
		c.Focus(g)
	}
}

// tapped times double clicks itself: Fyne's would delay every single one.
func (g *Gallery) tapped(index int) {
	again := index == g.selected && time.Since(g.lastTap) < doubleClick && HeldKeys() == 0
	g.lastTap = time.Now()
	g.focus()
	if again && g.OnOpened != nil {
		g.OnOpened(index)
	} else {
		g.Select(index)
	}
}

// TypedKey implements fyne.Focusable.
func (g *Gallery) TypedKey(e *fyne.KeyEvent) {
	cols, cell := g.grid()
	page := cols * max(1, int(g.Size().Height/cell.Height))
	step, moves := map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyUp: -cols, fyne.KeyDown: cols,
		fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -g.length, fyne.KeyEnd: g.length,
	}[e.Name]
	switch {
	case moves:
		g.Select(g.selected + step)
	case e.Name == fyne.KeyEscape:
		passOn(g, e.Name)
	case IsEnter(e.Name) && g.selected >= 0 && g.OnOpened != nil:
		g.OnOpened(g.selected)
	default:
		Call(g.Keys[e.Name])
	}
}

// TypedRune implements fyne.Focusable.
func (g *Gallery) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (g *Gallery) FocusGained() {
	g.focused = true
	g.arrange()
}

// FocusLost implements fyne.Focusable.
func (g *Gallery) FocusLost() {
	g.focused = false
	g.arrange()
}
