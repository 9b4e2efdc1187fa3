package assets

import "embed"

// Models holds the shipped models as models/NAME.safetensors.
//
//go:embed models
var Models embed.FS
