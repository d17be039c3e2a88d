package facet

import (
	"math"

	"github.com/facet3d/facet/internal/space"
)

// maxGridlineCells is the most cells along a side of a grid. Its lines are placed anew in each render.
const maxGridlineCells = 10_000

// A Gridline is a square grid of unlit lines in its own XZ plane, centred on its origin. Laid on a
// floor, it shows whole from any angle. It casts no shadow.
type Gridline struct {
	Node

	Color     Color   // Mid grey at first.
	LineWidth float32 // In pixels: 1 at first, and held between 1 and 1,024.

	cells   int
	spacing float32
}

// NewGridline returns a grid with so many cells along each side, from 1 to 10,000, each spacing units wide.
func NewGridline(name string, cells int, spacing float32) *Gridline {
	if cells < 1 || cells > maxGridlineCells || !(0 < spacing && spacing <= math.MaxFloat32) {
		misuse("gridline %q of %d cells of %v: it takes 1 to %d cells, of a positive width", name, cells, spacing, maxGridlineCells)
	}
	g := &Gridline{Color: Color{0.5, 0.5, 0.5, 1}, LineWidth: 1, cells: cells, spacing: spacing}
	g.init(g, name)
	return g
}

func (g *Gridline) nodeType() NodeType { return NodeTypeGridline }
func (g *Gridline) duplicate() kind    { return shallow(g) }
func (g *Gridline) enter(s *Scene)     { s.drawables.add(&g.Node) }
func (g *Gridline) leave(s *Scene)     { s.drawables.remove(&g.Node) }
func (g *Gridline) boundingSphere() space.Sphere {
	return g.worldTransform().BoundingSphere(g.bounds())
}

func (g *Gridline) bounds() Box {
	half := float32(g.cells) * g.spacing / 2
	return space.Expand(Box{}, NewVector3(half, 0, half))
}

func (g *Gridline) worldBounds() Box {
	box := g.bounds()
	return g.worldTransform().Box(&box)
}

func (g *Gridline) collect(c *collector) {
	p := c.placementOf(&g.Node, g.worldTransform(), white())
	world := p.world
	half := g.bounds().Max.X
	lift := c.viewer.liftFrom(&world, g.LineWidth)
	p.world = space.Identity()
	canvas := c.canvas(p)
	draw := func(from, to Vector3) {
		from = world.Point(from)
		to = world.Point(to)
		if c.viewer.raise(&from, &to, lift) {
			canvas.DrawLines(Line{from, to, g.Color, g.LineWidth})
		}
	}
	for i := range g.cells + 1 {
		at := float32(i)*g.spacing - half
		draw(NewVector3(at, 0, -half), NewVector3(at, 0, half))
		draw(NewVector3(-half, 0, at), NewVector3(half, 0, at))
	}
	canvas.close()
}

// liftFrom returns how much nearer a transform's XZ plane gets across a stroke of some width: in
// 1/depth in perspective, and otherwise in depth. Either is linear on the screen, so one amount clears
// the whole plane. A fixed distance would be too much close by and too little at a grazing angle.
func (v *viewer) liftFrom(plane *space.Affine, width float32) float32 {
	normal := plane.Z.Cross(plane.X).Unit()
	rise := normal.Cross(v.eye.Z).Magnitude() * (0.75*max(width, 1) + 0.25) / v.projection.PixelsPerUnit
	if v.projection.Orthographic {
		return rise / max(copySign(normal.Dot(v.eye.Z), 1), 0.02) // Edge on, it would have no limit.
	}
	return rise / max(copySign(normal.Dot(v.eye.Origin.Sub(plane.Origin)), 1), v.projection.Near)
}

// raise cuts a segment to the depths that the lens sees, and reports whether any is left. It brings
// that nearer by lift, along the lines of sight, so it covers the same pixels.
func (v *viewer) raise(a, b *Vector3, lift float32) bool {
	from, to := *a, *b
	start := v.depth(from)
	end := v.depth(to)
	if max(start, end) < v.projection.Near || min(start, end) > v.projection.Far {
		return false
	}
	raised := func(p Vector3, depth float32) Vector3 {
		seen := min(max(depth, v.projection.Near), v.projection.Far)
		if seen != depth {
			p = from.Lerp(to, (seen-start)/(end-start))
		}
		if v.projection.Orthographic {
			return p.Add(v.eye.Z.Scale(lift))
		}
		return v.eye.Origin.Lerp(p, 1/(1+lift*seen))
	}
	*a = raised(from, start)
	*b = raised(to, end)
	return true
}
