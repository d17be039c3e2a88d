package facet

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A Line is a straight, unlit stroke between two points. It casts no shadow.
type Line struct {
	From, To Vector3
	Color    Color   // It blends if its alpha is below 1.
	Width    float32 // In pixels, held between 1 and 1,024.
}

// A Canvas takes what a [Drawer] submits. It is valid only during the call of Draw.
type Canvas struct {
	camera    *Camera
	collector *collector // Nil between the calls of Draw.
	place     placement
	carrier   *Model // Shows each mesh in turn.

	strokes []*Mesh // Each holds a run of lines of one style.
	used    int     // How many of them this render has filled.
	open    *Mesh   // The one being filled, or nil.
	style   lineStyle
	inks    map[lineStyle]*Material
}

// A lineStyle is what lines must have in common to share a mesh.
type lineStyle struct {
	eighths int // Of a pixel, across. Rounding bounds the number of styles.
	blends  bool
}

// canvas opens the viewer's canvas at a place. The caller closes it.
func (c *collector) canvas(place placement) *Canvas {
	canvas := &c.viewer.memory.canvas
	if canvas.carrier == nil {
		canvas.carrier = NewModel("", nil)
		canvas.inks = map[lineStyle]*Material{}
	}
	canvas.collector = c
	canvas.place = place
	canvas.open = nil
	return canvas
}

func (c *Canvas) close() {
	c.flush()
	c.collector = nil
}

func (c *Canvas) check() {
	if c.collector == nil {
		misuse("a canvas works only during the call of Draw that it was given to")
	}
}

// Camera returns the camera that is rendering, even while the node is drawn for its shadow.
func (c *Canvas) Camera() *Camera { return c.camera }

// Transform returns the transform from the node's space to the world's: in an [Instances] node, for
// the copy being drawn.
func (c *Canvas) Transform() Matrix4 { return c.place.world.Matrix() }

// DrawMesh submits a mesh at rest, with a transform in the node's space and a tint, as a model has. The
// mesh must not change again during this render. Nil draws nothing.
func (c *Canvas) DrawMesh(mesh *Mesh, transform Matrix4, tint Color) {
	c.check()
	if mesh == nil {
		return
	}
	p := c.place
	local := space.FromMatrix(transform)
	p.world.Concat(&local, &c.place.world)
	p.tint = p.tint.Mult(tint)
	c.submit(mesh, &p)
}

func (c *Canvas) submit(mesh *Mesh, p *placement) {
	c.carrier.mesh = mesh
	c.collector.addModel(c.carrier, p, nil)
	c.carrier.mesh = nil
}

// DrawLines submits lines in the node's space.
func (c *Canvas) DrawLines(lines ...Line) {
	c.check()
	if c.collector.mask == RenderMaskShadowCast {
		return
	}
	for i := range lines {
		line, width := &lines[i], 1.0
		if line.Width > 1 {
			width = min(float64(line.Width), pipeline.MaxStrokeWidth)
		}
		if style := (lineStyle{int(math.Round(8 * width)), line.Color.A < 1}); c.open == nil || style != c.style {
			c.startStrokes(style)
		}
		mesh := c.open
		n := uint32(len(c.open.VertexPositions))
		mesh.VertexPositions = append(mesh.VertexPositions, line.From, line.To)
		mesh.VertexColors[0] = append(mesh.VertexColors[0], line.Color, line.Color)
		mesh.MeshParts[0].Indices = append(mesh.MeshParts[0].Indices, n, n+1)
	}
}

// startStrokes opens an empty mesh for lines of a style.
func (c *Canvas) startStrokes(style lineStyle) {
	c.flush()
	if c.used == len(c.strokes) {
		c.strokes = append(c.strokes, &Mesh{VertexColors: [][]Color{nil}, MeshParts: []*MeshPart{{Topology: TopologyLines}}})
	}
	mesh := c.strokes[c.used]
	part := mesh.MeshParts[0]
	mesh.VertexPositions = mesh.VertexPositions[:0]
	mesh.VertexColors[0] = mesh.VertexColors[0][:0]
	part.Indices = part.Indices[:0]
	part.Material = c.ink(style)
	c.open, c.style = mesh, style
	c.used++
}

func (c *Canvas) ink(style lineStyle) *Material {
	ink := c.inks[style]
	if ink == nil {
		ink = NewMaterial("lines")
		ink.Shadeless = true
		ink.LineWidth = float32(style.eighths) / 8
		if style.blends {
			ink.TransparencyMode = TransparencyModeTransparent
		}
		c.inks[style] = ink
	}
	return ink
}

func (c *Canvas) flush() {
	if c.open != nil {
		c.open.UpdateBounds()
		c.submit(c.open, &c.place)
		c.open = nil
	}
}

// RenderLines draws lines in the world, once. They hide and are hidden as the rest of the picture is.
// Each call is a render, so one call with many lines is much faster than many calls.
func (c *Camera) RenderLines(scene *Scene, lines ...Line) {
	f := c.begin(scene)
	canvas := f.collector.canvas(placement{world: space.Identity(), tint: white()})
	canvas.DrawLines(lines...)
	canvas.close()
	f.draw()
}
