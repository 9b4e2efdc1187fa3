package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// labelWidth is the room for a Row's label: about 13 letters.
const labelWidth = 88

// Field is a control with its name, and a sentence that explains it. The
// sentence is the name's tip, and is listed under Help.
type Field struct {
	Composite
	Label, Help string
	Control     fyne.CanvasObject
}

// Row sets a short label to the left of its control.
func Row(label, help string, control fyne.CanvasObject) *Field {
	return newField(label, help, control, Tight(Columns([]float32{0, 1}, Wide(labelWidth, hint(label, help)), control)))
}

// Stacked sets a label above a control that needs the full width.
func Stacked(label, help string, control fyne.CanvasObject) *Field {
	return newField(label, help, control, container.NewVBox(hint(label, help), control))
}

// Bare is a field whose controls speak for themselves, so its label shows only under Help.
func Bare(label, help string, control fyne.CanvasObject) *Field {
	return newField(label, help, control, control)
}

// Check is a check box as a field.
func Check(label, help string, on bool, changed func(bool)) (*Field, *widget.Check) {
	c := &tipCheck{Check: widget.Check{Text: label, Checked: on, OnChanged: changed}, help: help}
	c.ExtendBaseWidget(c)
	return newField(label, help, c, container.New(layout.NewCustomPaddedLayout(0, 0, -6, 0), c)), &c.Check
}

func newField(label, help string, control, body fyne.CanvasObject) *Field {
	f := &Field{Label: label, Help: help, Control: control}
	f.Compose(f, body)
	if n, ok := control.(*Number); ok {
		n.name = label
	}
	return f
}

// Fields lists the fields inside containers, in order.
func Fields(objects ...fyne.CanvasObject) (fields []*Field) {
	for _, o := range objects {
		switch o := o.(type) {
		case *Field:
			fields = append(fields, o)
		case *fyne.Container:
			fields = append(fields, Fields(o.Objects...)...)
		}
	}
	return fields
}

// Section is a group of fields under a small heading.
func Section(title string, fields ...fyne.CanvasObject) *fyne.Container {
	return container.NewVBox(append([]fyne.CanvasObject{Caption(strings.ToUpper(title), Bold)}, fields...)...)
}

// Advanced is a section of rare settings, folded until it is asked for.
func Advanced(fields ...fyne.CanvasObject) *fyne.Container {
	body := container.NewVBox(fields...)
	body.Hide()
	toggle := Quiet("Advanced", theme.MenuExpandIcon(), nil)
	toggle.Alignment = widget.ButtonAlignLeading
	toggle.OnTapped = func() {
		Show(!body.Visible(), body)
		toggle.SetIcon(map[bool]fyne.Resource{true: theme.MenuDropDownIcon(), false: theme.MenuExpandIcon()}[body.Visible()])
	}
	return container.NewVBox(toggle, body)
}

// Select is a drop-down list. Unlike Fyne's it does not call changed, which
// may be nil, for its first value.
func Select(options []string, selected string, changed func(string)) *widget.Select {
	s := widget.NewSelect(options, changed)
	s.Selected = selected
	s.PlaceHolder = " "
	return s
}

// Offer changes a list's options and its choice, and does not call its OnChanged.
func Offer(list *widget.Select, options []string, selected string) {
	list.Options = options
	list.Selected = selected
	list.Refresh()
}

func hint(label, help string) fyne.CanvasObject {
	return tipped(NewText(label), func() string { return help })
}

type tipCheck struct {
	widget.Check
	help string
}

func (c *tipCheck) MouseIn(e *desktop.MouseEvent) {
	c.Check.MouseIn(e)
	tip(c, c.help)
}

func (c *tipCheck) MouseOut() {
	c.Check.MouseOut()
	tip(c, "")
}

func (c *tipCheck) Tapped(e *fyne.PointEvent) {
	tip(c, "")
	c.Check.Tapped(e)
}

func (c *tipCheck) TypedKey(e *fyne.KeyEvent) { passOn(c, e.Name) }
