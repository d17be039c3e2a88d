package facet

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// MaxCameraSize is the greatest width and height of a camera's picture, in pixels.
const MaxCameraSize = 8192

// A Camera draws scenes into a picture of its own. It looks along its −Z, ignores scale, and works
// inside a scene's tree or outside any. Its picture takes memory only from first use.
type Camera struct {
	Node

	// RenderDepth is the depth test, and true at first. Without it, parts are drawn from far to near over
	// whatever is there.
	RenderDepth bool

	// PerspectiveCorrectedTextureMapping is true at first. Without it, textures bend as on the first consoles.
	PerspectiveCorrectedTextureMapping bool

	// VertexSnapping, if positive, makes vertices jump by so many pixels: the nearest power of two, up to 64.
	VertexSnapping float32

	// RenderNormals has each render draw the normals too, for NormalImage and NormalTexture.
	RenderNormals bool

	// SectorRendering draws only the sector that the camera is in, and those within SectorRenderDepth
	// steps of it, which is 1 at first. Outside every sector it draws only standalone nodes.
	SectorRendering   bool
	SectorRenderDepth int

	// MaxLightCount, if positive, is how many point, spot and cube lights shine: the nearest that reach the view.
	MaxLightCount int

	cameraSettings
	state *renderState // Nil until first used.
}

// cameraSettings are what a camera's clone copies.
type cameraSettings struct {
	backend       Backend
	width, height int
	orthographic  bool
	antialiasing  bool
	fieldOfView   float32
	orthoScale    float32
	near, far     float32
}

// NewCamera returns a camera whose picture has that size, from 1 to [MaxCameraSize] each way. It is
// in perspective, with a field of view of 60°, and sees from 0.1 to 100 units.
func NewCamera(width, height int) *Camera {
	c := &Camera{cameraSettings: cameraSettings{backend: defaultBackend, fieldOfView: 60, orthoScale: 20, near: 0.1, far: 100}}
	c.RenderDepth = true
	c.PerspectiveCorrectedTextureMapping = true
	c.SectorRenderDepth = 1
	c.init(c, "Camera")
	c.mask = RenderMaskAll
	c.Resize(width, height)
	return c
}

func (c *Camera) nodeType() NodeType   { return NodeTypeCamera }
func (c *Camera) pointsBackward() bool { return true }

func (c *Camera) duplicate() kind {
	clone := shallow(c)
	clone.state = nil
	return clone
}

// Size returns the picture's size in pixels.
func (c *Camera) Size() (width, height int) { return c.width, c.height }

// Resize changes the picture's size, which also clears it. The same size again costs nothing, so a
// game may call it from Layout. It panics unless both sides are from 1 to [MaxCameraSize].
func (c *Camera) Resize(width, height int) {
	if min(width, height) < 1 || max(width, height) > MaxCameraSize {
		misuse("a camera of %d×%d: each side must be from 1 to %d", width, height, MaxCameraSize)
	}
	if width != c.width || height != c.height {
		c.width, c.height = width, height
		c.dropTarget()
	}
}

// Perspective reports whether distant things look smaller. If not, the camera is orthographic.
func (c *Camera) Perspective() bool { return !c.orthographic }

// SetPerspective chooses between a perspective and an orthographic projection.
func (c *Camera) SetPerspective(perspective bool) { c.orthographic = !perspective }

// FieldOfView returns the vertical angle of the view in perspective, in degrees.
func (c *Camera) FieldOfView() float32 { return c.fieldOfView }

// SetFieldOfView sets the vertical angle of the view in perspective, between 0 and 180 degrees.
func (c *Camera) SetFieldOfView(degrees float32) {
	if !(0 < degrees && degrees < 180) {
		misuse("camera %q: a field of view of %v°: it must be between 0 and 180", c.name, degrees)
	}
	c.fieldOfView = degrees
}

// OrthoScale returns the width of the orthographic view in world units. It is 20 at first.
func (c *Camera) OrthoScale() float32 { return c.orthoScale }

// SetOrthoScale sets the width of the orthographic view in world units, which must be positive.
func (c *Camera) SetOrthoScale(width float32) {
	if !(0 < width && width <= math.MaxFloat32) {
		misuse("camera %q: an orthographic scale of %v: it must be positive", c.name, width)
	}
	c.orthoScale = width
}

// Near returns the distance in world units at which the view begins.
func (c *Camera) Near() float32 { return c.near }

// SetNear sets the distance in world units at which the view begins. By the next render it must be less
// than Far and, in perspective, positive.
func (c *Camera) SetNear(distance float32) { c.near = distance }

// Far returns the distance in world units at which the view ends.
func (c *Camera) Far() float32 { return c.far }

// SetFar sets the distance in world units at which the view ends, which must be finite. In perspective
// a large one costs little precision.
func (c *Camera) SetFar(distance float32) { c.far = distance }

func (c *Camera) projection() pipeline.Projection {
	if !(c.near < c.far && c.far-c.near <= math.MaxFloat32 && (c.near > 0 || c.orthographic)) {
		misuse("camera %q cannot see from %v to %v", c.name, c.near, c.far)
	}
	zoom := float32(c.width) / c.orthoScale
	if !c.orthographic {
		zoom = float32(float64(c.height) / 2 / math.Tan(float64(c.fieldOfView)*math.Pi/360))
	}
	projection := pipeline.Projection{Width: c.width, Height: c.height, PixelsPerUnit: zoom, Near: c.near, Far: c.far, Orthographic: c.orthographic}
	if c.backend == BackendKage {
		projection.Subpixels = pipeline.GPUSubpixels()
	}
	if c.VertexSnapping > 0 {
		projection.Snap = float32(min(math.Exp2(math.Round(math.Log2(float64(c.VertexSnapping)))), 64))
	}
	return projection
}

// eye returns the camera's place in the world, without scale.
func (c *Camera) eye() space.Affine { return c.rigidTransform() }
