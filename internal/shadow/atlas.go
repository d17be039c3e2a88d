package shadow

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/raster"
	"github.com/facet3d/facet/internal/space"
)

const (
	maxAtlasHeight = 16384 // Of the maps at the sizes asked for.
	minMapSize     = 64
)

// MapSize returns the side in texels of a map for which some size was asked. Zero asks for the default.
func MapSize(asked int) int { return (min(max(cmp.Or(asked, 1024), minMapSize), 4096) + 63) &^ 63 }

// An Atlas is one render's shadow maps, one below another. The CPU rasterizer draws them for both back
// ends. The zero value is empty.
type Atlas struct {
	pipeline.Shadows
	height   int
	pipeline pipeline.Pipeline
	target   raster.ShadowTarget
}

// Reset frees every map, and keeps the memory.
func (a *Atlas) Reset() {
	a.Maps = a.Maps[:0]
	a.Width = 0
	a.height = 0
}

// Allocate adds a map of some size to the end of Maps, and reports whether there was room. All maps must
// be allocated, and then packed, before any is drawn.
func (a *Atlas) Allocate(size int) bool {
	if len(a.Maps) == pipeline.MaxShadowMaps || a.height+size > maxAtlasHeight {
		return false
	}
	a.Maps = append(a.Maps, pipeline.ShadowMap{Size: float32(size)})
	a.height += size
	return true
}

// Pack halves the largest map, the last of equals, until the atlas is no taller than an image can be. Then it
// lays the maps out. So a small GPU has the same shadows as a large one, only coarser.
func (a *Atlas) Pack(maxSide int) {
	for a.height > max(maxSide, len(a.Maps)*minMapSize) {
		largest := &a.Maps[0]
		for i := range a.Maps {
			if a.Maps[i].Size >= largest.Size {
				largest = &a.Maps[i]
			}
		}
		half := MapSize(int(largest.Size) / 2)
		a.height -= int(largest.Size) - half
		largest.Size = float32(half)
	}
	var top float32
	for i := range a.Maps {
		m := &a.Maps[i]
		m.Top = top
		top += m.Size
		a.Width = max(a.Width, int(m.Size))
	}
	a.Depths = slices.Grow(a.Depths[:0], a.Width*a.height)[:a.Width*a.height]
}

// Draw rasterizes a frame of casters, which were gathered for a fit, into map i. The map will be read in
// the view space of a camera at eye.
func (a *Atlas) Draw(i int, fit *Fit, casters *pipeline.Frame, eye *space.Affine) {
	m := &a.Maps[i]
	m.SetMatrix(&fit.Projection, &fit.Eye, eye, fit.Depths)
	casters.Projection = fit.Projection
	casters.Eye = fit.Eye
	a.target.Draw(casters, a.pipeline.Run(casters), a.Depths[int(m.Top)*a.Width:], a.Width, fit.Depths)
}
