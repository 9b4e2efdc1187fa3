// Package ui holds the look and the widgets that the window's views share. It
// knows nothing of models or puzzles.
package ui

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Look is the user's choice of colours.
type Look string

// The looks. Any other value follows the system.
const (
	System Look = "system"
	Light  Look = "light"
	Dark   Look = "dark"
)

// Tone is one of the theme's colours. As a color.Color it follows a change of look.
type Tone fyne.ThemeColorName

// The tones of text.
const (
	Plain  = Tone(theme.ColorNameForeground)
	Muted  = Tone(theme.ColorNamePlaceHolder)
	Accent = Tone(theme.ColorNameHyperlink)
	Good   = Tone(theme.ColorNameSuccess)
	Warn   = Tone(theme.ColorNameWarning)
	Bad    = Tone(theme.ColorNameError)
)

// The tones of what lies behind and around it.
const (
	Surface  Tone = "surface" // cards and the sidebar
	Rail     Tone = "rail"    // the strip of views and the status bar
	Line          = Tone(theme.ColorNameSeparator)
	border        = Tone(theme.ColorNameInputBorder)
	primary       = Tone(theme.ColorNamePrimary)
	selected      = Tone(theme.ColorNameSelection)
)

// RGBA implements color.Color.
func (tone Tone) RGBA() (r, g, b, a uint32) { return tone.now().RGBA() }

func (tone Tone) now() color.Color { return theme.Color(fyne.ThemeColorName(tone)) }

// colours holds RGBA for the light and the dark variant.
var colours = map[fyne.ThemeColorName][2]uint32{
	fyne.ThemeColorName(Surface): {0xffffffff, 0x1d202aff},
	fyne.ThemeColorName(Rail):    {0xe7e8f0ff, 0x0f1116ff},

	theme.ColorNameBackground:          {0xf3f4f8ff, 0x14161dff},
	theme.ColorNameButton:              {0xe5e7f0ff, 0x2e3242ff},
	theme.ColorNameDisabled:            {0x989db0ff, 0x6a7085ff},
	theme.ColorNameDisabledButton:      {0xeeeff4ff, 0x232631ff},
	theme.ColorNameError:               {0xc4302bff, 0xff7b76ff},
	theme.ColorNameFocus:               {0xa89cff99, 0xb4aaff70},
	theme.ColorNameForeground:          {0x1d2230ff, 0xe7e9f0ff},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x14161dff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0xffffffff},
	theme.ColorNameHeaderBackground:    {0xeeeff4ff, 0x232631ff},
	theme.ColorNameHover:               {0x1d223012, 0xffffff14},
	theme.ColorNameHyperlink:           {0x5141d6ff, 0xa99fffff},
	theme.ColorNameInputBackground:     {0xeff0f6ff, 0x282c3aff},
	theme.ColorNameInputBorder:         {0xb4b9ccff, 0x4d536bff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x252936ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x1d202aff},
	theme.ColorNamePlaceHolder:         {0x5f667aff, 0x9ba1b4ff},
	theme.ColorNamePrimary:             {0x5b4be0ff, 0x6f5ff5ff},
	theme.ColorNameScrollBar:           {0x1d223055, 0xffffff55},
	theme.ColorNameScrollBarBackground: {0x1d22300c, 0xffffff0c},
	theme.ColorNameSelection:           {0x5b4be02a, 0x7c6cff44},
	theme.ColorNameSeparator:           {0xdcdee8ff, 0x2c3040ff},
	theme.ColorNameShadow:              {0x1d223026, 0x00000066},
	theme.ColorNameSuccess:             {0x0f7a55ff, 0x4cd0a0ff},
	theme.ColorNameWarning:             {0x9c5a00ff, 0xf2b44eff},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            13,
	theme.SizeNameCaptionText:     11.5,
	theme.SizeNameSubHeadingText:  16,
	theme.SizeNameHeadingText:     21,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameInlineIcon:      18,
	theme.SizeNameLineSpacing:     3,
	theme.SizeNameInputRadius:     6,
	theme.SizeNameSelectionRadius: 6,
}

// Theme is the program's theme in the given look.
func Theme(look Look) fyne.Theme { return studio{theme.DefaultTheme(), look} }

type studio struct {
	fyne.Theme
	look Look
}

func (t studio) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	shade := 0
	if t.look == Dark || (t.look != Light && variant == theme.VariantDark) {
		shade = 1
	}
	if c, ours := colours[name]; ours {
		ink := color.NRGBA{R: uint8(c[shade] >> 24), G: uint8(c[shade] >> 16), B: uint8(c[shade] >> 8), A: uint8(c[shade])}
		if name == theme.ColorNameForeground {
			// Fyne draws a menu's shortcuts with the low byte of 95% of this alpha,
			// which all but hides them at 0xffff. This is as opaque, and leaves 0xb0.
			r, g, b, _ := ink.RGBA()
			return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xff76}
		}
		return ink
	}
	return t.Theme.Color(name, []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark}[shade])
}

func (t studio) Size(name fyne.ThemeSizeName) float32 { return cmp.Or(sizes[name], t.Theme.Size(name)) }
