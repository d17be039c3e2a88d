// Package assets holds the scene that the examples share, so that they run from any directory.
package assets

import "embed"

// FS holds island.glb.
//
//go:embed island.glb
var FS embed.FS
