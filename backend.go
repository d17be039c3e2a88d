package facet

import (
	"image"
	"image/color"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/raster"
)

// A Backend is what turns a camera's triangles into pixels. Both draw the same picture, but for rounding.
type Backend uint8

// The back ends. A new camera uses BackendKage, or BackendCPU if built with the tag headless.
const (
	BackendKage Backend = iota // The graphics card, through Ebitengine. Absent from a headless build.
	BackendCPU                 // Facet's own rasterizer. It needs no display and no running game.
)

// A target is a back end's picture and depth.
type target interface {
	Clear(c color.RGBA)
	Draw(frame *pipeline.Frame, batches []pipeline.Batch) (calls int)
	Image() *image.RGBA
	AppendDepth(dst []float32) []float32
	Accumulate(below bool, share float32)
	Release()
}

// Backend returns what the camera draws with.
func (c *Camera) Backend() Backend { return c.backend }

// SetBackend changes what the camera draws with, which also clears its picture. It panics if the
// build does not have that back end.
func (c *Camera) SetBackend(backend Backend) {
	if backend != BackendCPU && backend != defaultBackend {
		misuse("camera %q: this build has no back end %d; with the tag headless there is only BackendCPU", c.name, backend)
	}
	if backend != c.backend {
		c.backend = backend
		c.dropTarget()
	}
}

func (c *Camera) newCPUTarget() target { return raster.NewTarget(c.width, c.height, c.samples()) }
