package assets

import _ "embed"

// BoxobanStats holds pattern counts and summary statistics of the medium levels
// of Boxoban (Guez et al., Apache-2.0). Package metrics writes and reads it.
//
//go:embed boxoban.stats
var BoxobanStats string
