package facet

import (
	"cmp"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// DebugFlags is a set of things for a [Debugger] to show.
type DebugFlags uint16

// The kinds of debug drawing, and the colours that they have unless the debugger gives one.
const (
	DebugWireframe DebugFlags = 1 << iota // The edges of the triangles that are drawn, as they are posed. White.
	DebugNormals                          // The normal of each of their vertices. Light blue.
	DebugCenters                          // Each node's own X, Y and Z, from its origin. Red, green and blue.
	DebugBounds                           // The shapes of colliders. Green.
	DebugFrustums                         // What the other cameras see, from Near to Far. Yellow.
	DebugBones                            // Each bone, and its tie to a parent that is one. Orange.
	DebugGrids                            // Grids' points and links. Cyan, but red for the half of a link that cannot be set out on.
	DebugPaths                            // Paths and their points. Magenta.
	DebugStats                            // The frame time and the camera's Stats, as text at the top left.
)

// A Debugger draws what a scene is made of over a camera's picture, on either back end. The zero value
// shows nothing. Keep one for each camera: it holds memory from frame to frame, and must not be copied
// once it has drawn. What it draws takes no fog, and is left out of the camera's Stats.
type Debugger struct {
	Show DebugFlags

	// OnTop draws the lines over everything. Otherwise surfaces hide them, and they write depth.
	OnTop bool

	Color      Color   // Of every line and of the statistics. Zero gives each kind its own.
	MarkerSize float32 // The length of normals, axes and the marks on points, in pixels. Zero means 12.

	sketch    sketch
	inspector pipeline.Inspector
	printer   *printer // Nil until needed.
	clock     frameClock
}

// Draw adds what Show asks for to a camera's picture, so call it after rendering. It covers root and
// its descendants or, if that is nil, the whole scene.
//
// With a nil root, wireframes, normals and bounds cost only what is in view. The other kinds of line
// visit every node, and draw only what is in view.
func (d *Debugger) Draw(camera *Camera, scene *Scene, root INode) {
	if d.Show&^DebugStats != 0 {
		var top *Node
		if root != nil {
			top = root.base()
		}
		d.trace(camera, scene, top)
		d.stroke(camera, scene)
	}
	if d.Show&DebugStats != 0 {
		d.drawStats(camera)
	}
}

// trace fills the sketch.
func (d *Debugger) trace(camera *Camera, scene *Scene, root *Node) {
	c := &camera.begin(scene).collector
	s := &d.sketch
	defer c.end()
	s.viewer = viewer{eye: c.viewer.eye, projection: c.viewer.projection}
	s.frustum = c.frustum
	s.lines = s.lines[:0]
	s.override = d.Color
	s.markerSize = cmp.Or(d.MarkerSize, 12)
	s.onTop = d.OnTop || !camera.RenderDepth
	if d.Show&(DebugWireframe|DebugNormals) != 0 {
		c.addScene(root)
		d.traceItems(&c.frame)
	}
	if d.Show&DebugBounds != 0 {
		s.colliders(scene, root)
	}
	if d.Show&(DebugCenters|DebugFrustums|DebugBones|DebugGrids|DebugPaths) != 0 {
		for n := range cmp.Or(root, scene.Root.base()).subtree {
			if n != &camera.Node {
				s.node(n, d.Show)
			}
		}
	}
}

// traceItems reads back what a render would draw, so that it agrees with the picture about poses,
// billboards, copies, masks and levels of detail.
func (d *Debugger) traceItems(frame *pipeline.Frame) {
	for i := range frame.Items {
		surface := &frame.Surfaces[frame.Items[i].Surface]
		if surface.Overlay || surface.Uncolored { // A second pass over the same triangles.
			continue
		}
		d.inspector.Inspect(&frame.Items[i], &d.sketch.frustum, func(patch *pipeline.Patch) {
			if d.Show&DebugWireframe != 0 {
				d.sketch.wireframe(patch, surface.DoubleSided)
			}
			if d.Show&DebugNormals != 0 {
				d.sketch.normals(patch)
			}
		})
	}
}

// stroke renders the sketch.
func (d *Debugger) stroke(camera *Camera, scene *Scene) {
	f := camera.begin(scene)
	f.collector.frame.NoDepthTest = d.sketch.onTop
	f.collector.frame.Fog = pipeline.Fog{}
	canvas := f.collector.canvas(placement{world: space.Identity(), tint: white()})
	canvas.DrawLines(d.sketch.lines...)
	canvas.close()
	stats := f.stats
	f.draw()
	f.stats = stats
}
