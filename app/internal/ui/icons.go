package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Icons that Fyne lacks, on its 24-unit grid.
var (
	SparkIcon   = icon("spark", "M10 5L12.2 11.3L18.5 13.5L12.2 15.7L10 22L7.8 15.7L1.5 13.5L7.8 11.3ZM18 2L19.1 4.9L22 6L19.1 7.1L18 10L16.9 7.1L14 6L16.9 4.9Z")
	CurveIcon   = icon("curve", "M3 3H5V19H21V21H3ZM7 5L9 4.3L11.6 11.4L15 14L21 14.8L20.8 16.8L14.2 15.9L9.9 12.6Z")
	BarsIcon    = icon("bars", "M4 11H8V20H4ZM10 4H14V20H10ZM16 8H20V20H16Z")
	MazeIcon    = icon("maze", "M3 3H9V5H5V19H11V21H3ZM13 3H21V21H15V19H19V13H15V11H19V5H13ZM7 7H17V9H13V15H17V17H11V9H9V13H7ZM5 15H9V17H5Z")
	TrophyIcon  = icon("trophy", "M7 3H17V10L15.5 13L13 14.3V18H17V21H7V18H11V14.3L8.5 13L7 10ZM2 5H6V7H4V9L6 10.5L6.8 12.8L2 10ZM22 5H18V7H20V9L18 10.5L17.2 12.8L22 10Z")
	ShuffleIcon = icon("shuffle", "M3 3H21V21H3V5H5V19H19V5H3ZM7 7H10V10H7ZM14 14H17V17H14ZM10.5 10.5H13.5V13.5H10.5Z")
)

func icon(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` + path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource(name+".svg", []byte(svg)))
}
