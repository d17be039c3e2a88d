package facet

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A viewer is the camera that a render is for. Billboards face it and levels of detail suit it, even
// while a light is collecting, so that a shadow has the shape of what is seen.
type viewer struct {
	eye        space.Affine
	projection pipeline.Projection
	render     renderStamp
	memory     *viewMemory
}

// A viewMemory is what a camera keeps from render to render. It keeps nothing of a scene alive.
type viewMemory struct {
	renders *uint64 // How many there have been. Stamps point to it, so it is apart from the rest.
	begun   bool    // There has been one since the picture was cleared.
	details detailMemory
	canvas  Canvas
	sky     *skyDome // Nil until needed.
}

// A renderStamp tells one render from every other, of any camera.
type renderStamp struct {
	camera *uint64
	number uint64
}

// advance sets s to a render, and reports whether it was another before.
func (s *renderStamp) advance(render renderStamp) bool {
	was := *s
	*s = render
	return was != render
}

// newViewer starts a render from the camera as it stands. Its film must be loaded.
func (c *Camera) newViewer() viewer {
	memory := &c.state.memory
	if memory.renders == nil {
		memory.renders = new(uint64)
	}
	*memory.renders++
	memory.canvas.camera = c
	memory.canvas.used = 0
	return viewer{eye: c.eye(), projection: c.projection(), render: renderStamp{memory.renders, *memory.renders}, memory: memory}
}

// startPicture does what is due before the first render after a clear.
func (c *Camera) startPicture(scene *Scene) {
	if memory := &c.state.memory; !memory.begun {
		memory.begun = true
		memory.details.age()
		if scene.World != nil {
			c.drawSky(&scene.World.Sky)
		}
	}
}

// depth returns how far a point in the world lies along the view.
func (v *viewer) depth(p Vector3) float32 { return v.eye.Origin.Sub(p).Dot(v.eye.Z) }

// sizeOf returns a ball's diameter as a share of the picture's height. In perspective that is taken as
// if the ball were straight ahead, so that turning the camera changes nothing.
func (v *viewer) sizeOf(b space.Sphere) float32 {
	size := 2 * b.Radius * v.projection.PixelsPerUnit / float32(v.projection.Height)
	if v.projection.Orthographic {
		return size
	}
	return size / max(b.Center.Distance(v.eye.Origin), v.projection.Near)
}
