package facet

import (
	"image"
	"slices"
	"weak"

	"github.com/facet3d/facet/internal/pipeline"
)

// A renderState is the memory behind a camera that has been used.
type renderState struct {
	collector   collector
	pipeline    pipeline.Pipeline
	target      target              // Nil until needed.
	normals     target              // Likewise.
	withNormals bool                // This render draws them.
	card        *Mesh               // For sprites. Nil until needed.
	sectored    weak.Pointer[Scene] // The scene that it last rendered by sectors.
	shadows     shadowMaker
	stats       FrameStats
	memory      viewMemory
}

// FrameStats counts a camera's work since it was last cleared.
type FrameStats struct {
	Parts     int // Mesh parts of the models in view.
	Triangles int // Those left to draw, after culling and clipping.
	Vertices  int // Their vertices.
	DrawCalls int // Calls to Ebitengine that draw, over all passes. None on the CPU back end.
}

func (c *Camera) ensureState() *renderState {
	if c.state == nil {
		c.state = &renderState{}
	}
	if c.state.target == nil {
		c.state.target = c.newTarget()
	}
	return c.state
}

func (c *Camera) dropTarget() {
	if c.state != nil && c.state.target != nil {
		c.state.target.Release()
		c.state.target = nil
		c.state.memory.begun = false
	}
	if c.state != nil && c.state.normals != nil {
		c.state.normals.Release()
		c.state.normals = nil
	}
}

// Clear fills the picture with the ClearColor of the world that the camera is in, or outside a scene
// makes it transparent, and forgets its depth.
func (c *Camera) Clear() {
	if c.scene != nil && c.scene.World != nil {
		c.ClearWithColor(c.scene.World.ClearColor)
	} else {
		c.ClearWithColor(Color{})
	}
}

// ClearWithColor fills the picture and forgets its depth.
func (c *Camera) ClearWithColor(background Color) {
	f := c.ensureState()
	f.target.Clear(background.pixel())
	if f.normals != nil {
		f.normals.Clear(Color{}.pixel())
	}
	f.stats = FrameStats{}
	f.memory.begun = false
}

// RenderScene draws what the camera sees of a scene. Renders add up until the next Clear, and hide
// each other by depth, even if the camera moves or its lens changes in between.
func (c *Camera) RenderScene(scene *Scene) {
	f := c.begin(scene)
	scene.watchBillboards()
	f.render(nil)
}

// RenderNodes draws only root and its descendants, in the scene's light. They need not be in the
// scene. It visits every one of them, so for a whole scene RenderScene is faster.
func (c *Camera) RenderNodes(scene *Scene, root INode) {
	if root == nil {
		misuse("camera %q was given a nil node to render", c.name)
	}
	c.begin(scene).render(root.base())
}

func (c *Camera) begin(scene *Scene) *renderState {
	if scene == nil || scene.Root == nil || scene.Root.Scene() != scene {
		misuse("camera %q needs a scene from NewScene or a library, with its own root", c.name)
	}
	f := c.ensureState()
	f.collector.mask = c.mask
	f.collector.viewer = c.newViewer()
	f.collector.frame.NoDepthTest = !c.RenderDepth
	f.collector.affine = !c.PerspectiveCorrectedTextureMapping
	f.collector.backend = c.backend
	f.collector.maxLamps = c.MaxLightCount
	f.withNormals = c.RenderNormals
	if f.withNormals {
		c.normalTarget()
	}
	if c.SectorRendering {
		scene.sectors.update(scene.SectorDetection)
		f.collector.sectors = scene.sectors.viewFrom(c.WorldPosition(), c.SectorRenderDepth, f.collector.viewer.render)
		f.sectored = weak.Make(scene)
	}
	c.startPicture(scene)
	f.collector.begin(scene, f.collector.viewer.projection.Supersampled(c.samples()), f.collector.viewer.eye)
	return f
}

// render draws the scene, or a subtree if root is not nil, with its shadows.
func (f *renderState) render(root *Node) {
	f.collector.addScene(root)
	f.finish(root)
}

// finish draws what has been collected, in the shadows that the scene or a subtree casts.
func (f *renderState) finish(root *Node) {
	if len(f.collector.shadowed) > 0 && len(f.collector.frame.Items) > 0 {
		f.shadows.draw(&f.collector, root)
	}
	f.draw()
}

func (f *renderState) draw() {
	defer f.collector.end()
	frame := &f.collector.frame
	batches := f.pipeline.Run(frame)
	f.stats.DrawCalls += f.target.Draw(frame, batches)
	f.stats.Parts += len(frame.Items)
	for i := range batches {
		f.stats.Triangles += len(batches[i].Indices) / 3
		f.stats.Vertices += len(batches[i].Vertices)
	}
	if f.withNormals {
		f.drawNormals(frame)
	}
}

// Image returns the picture in main memory. The camera owns it, and may overwrite it from the next
// Clear or render on. On the CPU back end that costs nothing; on the Kage one it waits for the
// graphics card, and works only while the game runs.
func (c *Camera) Image() *image.RGBA { return c.ensureState().target.Image() }

// AppendDepth appends the depth of each pixel to dst, row by row from the top left: the distance
// along the view, in world units, of the nearest surface that is not transparent, or +Inf if there is
// none. On the Kage back end it waits as Image does.
func (c *Camera) AppendDepth(dst []float32) []float32 {
	return c.ensureState().target.AppendDepth(slices.Grow(dst, c.width*c.height))
}

// Stats returns what the camera has drawn since it was last cleared.
func (c *Camera) Stats() FrameStats {
	if c.state == nil {
		return FrameStats{}
	}
	return c.state.stats
}
