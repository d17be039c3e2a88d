package facet

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A viewer is the camera that a render is for. Billboards face it and levels of detail suit it, even
// while a light is collecting, so that a shadow has the shape of what is seen.
type viewer struct {
	eye  space.Affine
	lens pipeline.Lens
}

// viewer returns the camera as it stands. Its film must be loaded.
func (c *Camera) viewer() viewer { return viewer{eye: c.eye(), lens: c.lens()} }
