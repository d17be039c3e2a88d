package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
)

const (
	// MaxStrokeWidth is the most pixels across a line or a point. The back ends can take corners
	// that far beyond the guard band.
	MaxStrokeWidth = 1024

	// lineDepthBias is how many pixels' worth a line is moved towards the camera, besides its radius. Its quad
	// faces the screen, so otherwise half of it would sink into a surface that it lies on. This much keeps a
	// thin line whole on a surface that is turned 75° away.
	lineDepthBias = 1.5
)

// A lineExpander expands each segment into a screen-space quad, so the back ends see nothing but
// triangles. A point is a segment of no length.
type lineExpander struct {
	radius     float32  // In pixels.
	gain, bias float32  // The depth bias multiplies a vertex's weight by gain, and adds shift to its inverse depth.
	ends       []Vertex // A cluster's vertices.
	snapMagic  float32  // For the back end's grid.

	// nudge is one subpixel. It settles the commonest tie, a line right between two rows or columns
	// of pixels, the same way whatever the fill rule of the GPU.
	nudge float32
}

func (p *lineExpander) set(s *screen, width float32) {
	p.radius = simd.AtMost(simd.AtLeast(width, 1), MaxStrokeWidth) / 2
	offset := (p.radius + lineDepthBias) / s.pixelsPerUnit
	p.gain = simd.Mad(offset, s.wPerDepth, 1)
	p.bias = -offset * s.slope
	p.snapMagic = snapMagicFor(s.subpixel)
	p.nudge = s.subpixel
}

// drawLines draws those of the clusters, of lines or points, that may show.
func (w *worker) drawLines(dst *output, clusters []cluster, width float32) {
	w.lineExpander.set(&w.screen, width*w.view.pixelSize)
	for i := range clusters {
		if c := &clusters[i]; w.linesInFrustum(c) && w.cullCluster(c, false) {
			c = w.deformedCluster(c)
			w.shadeEnds(c)
			w.emitLines(dst, c)
		}
	}
}

// linesInFrustum is frustum culling for a cluster of lines or points, allowing for their width at the
// cluster's far side.
func (w *worker) linesInFrustum(c *cluster) bool {
	box, s := w.boundsOf(c), &w.screen
	margin := 2 * w.lineExpander.radius / s.pixelsPerUnit * simd.Mad(max(-box.Min.Z, 0), s.wPerDepth, s.wOffset)
	padding := geom.NewVector3(margin, margin, 0)
	return w.view.frustum.IntersectsBox(&geom.Box{Min: box.Min.Sub(padding), Max: box.Max.Add(padding)})
}

// shadeEnds projects and lights all of a cluster's vertices, into the rows and the expander's ends.
// A vertex with no normal shows its own colour.
func (w *worker) shadeEnds(c *cluster) {
	count := len(c.blocks) * lanes
	for i := range count {
		w.used[i] = 1
	}
	project(&w.vertexScratch, c.blocks)
	w.unlitWithoutNormal = true
	w.shadeCluster(c)
	w.unlitWithoutNormal = false
	w.lineExpander.ends = reserve(w.lineExpander.ends[:0], count, clusterVertices)[:count]
	w.packVertices(c.blocks, w.lineExpander.ends, 0)
}

func (w *worker) emitLines(dst *output, c *cluster) {
	dst.open(&w.shading, 4*c.primitives)
	dst.vertices = reserve(dst.vertices, 4*c.primitives, jobLoad+clusterVertices)
	dst.indices = reserve(dst.indices, 6*c.primitives, 4*jobLoad)
	for i := range c.primitives {
		t := &c.triangles[i/lanes]
		a, b := t.a[i%lanes], t.b[i%lanes]
		if !w.needsClipping(a) && !w.needsClipping(b) {
			w.lineExpander.emitQuad(dst, &w.screen, &w.lineExpander.ends[a], &w.lineExpander.ends[b])
			continue
		}
		if !w.position(a).IsFinite() || !w.position(b).IsFinite() {
			continue
		}
		from := w.clipVertex(c, a)
		to := w.clipVertex(c, b)
		if w.screen.clipSegment(&from, &to) {
			start := w.screen.vertex(&from)
			end := w.screen.vertex(&to)
			w.lineExpander.emitQuad(dst, &w.screen, &start, &end)
		}
	}
}

// emitQuad emits the quad around a segment, unless it is off the picture. dst has room for it.
func (p *lineExpander) emitQuad(dst *output, s *screen, from, to *Vertex) {
	if margin := 2*p.radius + 1; beyond(from.X, to.X, -margin, s.lastX+margin) || beyond(from.Y, to.Y, -margin, s.lastY+margin) {
		return
	}
	along, across := p.quadAxes(to.X-from.X, to.Y-from.Y)
	i := uint16(dst.nextIndex())
	n := len(dst.vertices)
	dst.vertices = dst.vertices[:n+4]
	quad := (*[4]Vertex)(dst.vertices[n:])
	p.setEnd(&quad[0], &quad[1], from, point{from.X - along.x, from.Y - along.y}, across)
	p.setEnd(&quad[3], &quad[2], to, point{to.X + along.x, to.Y + along.y}, across)
	// Each triangle starts with its short side. From the sharp corner, the derivatives of its depth would
	// be the small differences of large numbers.
	dst.indices = append(dst.indices, i, i+1, i+2, i+2, i+3, i)
}

// beyond reports whether a and b are both below low or both above high.
func beyond(a, b, low, high float32) bool { return a < low && b < low || a > high && b > high }

// quadAxes returns how far the quad of a segment reaches past its ends and to either side, in pixels on
// the subpixel grid. Reaching past the ends closes the joints between segments.
//
// A wide line is a rectangle. The thinnest is sheared so that it is exactly one pixel high, or one
// wide if it is steep: it then takes one pixel of each column or row, as Bresenham's line does.
func (p *lineExpander) quadAxes(dx, dy float32) (along, across point) {
	wide := simd.Abs(dx)
	high := simd.Abs(dy)
	switch {
	case wide+high == 0:
		return point{p.snap(p.radius), 0}, point{0, p.snap(p.radius)}
	case p.radius > 0.5:
		k := p.radius / sqrt(simd.Mad(dx, dx, float32(dy*dy)))
		along = point{p.snap(dx * k), p.snap(dy * k)}
		return along, point{-along.y, along.x}
	case wide >= high:
		along = point{dx / wide / 2, p.snap(dy / wide / 2)}
		return along, point{0, along.x}
	default:
		along = point{p.snap(dx / high / 2), dy / high / 2}
		return along, point{-along.y, 0}
	}
}

// setEnd makes the two corners at one end of a quad, either side of a position.
func (p *lineExpander) setEnd(left, right, v *Vertex, at, across point) {
	x := at.x + p.nudge
	y := at.y + p.nudge
	k := p.gain
	u := v.U * k
	w := v.V * k
	r := v.R * k
	g := v.G * k
	b := v.B * k
	a := v.A * k
	invDepth := simd.Mad(v.InvDepth, k, p.bias)
	*left = Vertex{X: x - across.x, Y: y - across.y, U: u, V: w, R: r, G: g, B: b, A: a, InvDepth: invDepth}
	*right = Vertex{X: x + across.x, Y: y + across.y, U: u, V: w, R: r, G: g, B: b, A: a, InvDepth: invDepth}
}

func (p *lineExpander) snap(x float32) float32 { return float32(float32(x)+p.snapMagic) - p.snapMagic }
