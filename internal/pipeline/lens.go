package pipeline

import (
	"cmp"
	"image"
	"runtime"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

const (
	// MaxSize is the greatest width and height of a picture.
	MaxSize = 8192

	// Subpixels is the number of positions in a pixel to which vertices are snapped, unless a lens
	// has fewer. It is the grid of the CPU rasterizer and of desktop graphics cards.
	Subpixels = 256

	// guardBand is how many pixels from the picture's centre a vertex may lie. Within it snapped
	// positions and their differences are exact in a float32; triangles that reach further are clipped.
	guardBand = 8192
)

// GPUSubpixels returns the grid that this platform's graphics cards can be trusted with. The triangles
// judged here must be the ones that they draw: on a coarser grid than the pipeline's, one dropped for
// covering no pixel centre leaves a hole. WebGL and OpenGL ES promise only 4 bits, and Chromium's
// software renderer has no more.
func GPUSubpixels() int {
	if runtime.GOOS == "js" || runtime.GOOS == "android" {
		return 16
	}
	return Subpixels
}

// A Projection projects the camera's space, which looks along −Z, onto a picture.
type Projection struct {
	Width, Height int
	PixelsPerUnit float32 // Pixels to a unit, at a distance of 1 if in perspective.
	Near, Far     float32
	Orthographic  bool

	Subpixels int     // The back end's grid: a power of two up to Subpixels, which 0 stands for too.
	Snap      float32 // Vertices are rounded to so many pixels: 0, or a power of two up to 64.
	Samples   int     // If more than 1, the picture will be shrunk by this factor.
}

// PixelSize returns how many of the lens's pixels go across one that the player sees.
func (l *Projection) PixelSize() float32 { return float32(max(l.Samples, 1)) }

// Frustum returns what the lens sees, in the camera's space.
func (l *Projection) Frustum() space.Frustum { return l.FrustumOf(image.Rect(0, 0, l.Width, l.Height)) }

// FrustumOf returns what the lens sees in a part of the picture.
func (l *Projection) FrustumOf(area image.Rectangle) space.Frustum {
	side := func(inward geom.Vector3, halfPixels int) space.Plane {
		out := float32(halfPixels) / 2 / l.PixelsPerUnit
		if l.Orthographic {
			return space.Plane{Normal: inward, Offset: out}
		}
		return space.Plane{Normal: inward.Add(geom.Vector3{Z: -out}).Unit()}
	}
	return space.Frustum{
		side(geom.Vector3{X: 1}, l.Width-2*area.Min.X), side(geom.Vector3{X: -1}, 2*area.Max.X-l.Width),
		{Normal: geom.Vector3{Z: -1}, Offset: -l.Near}, {Normal: geom.Vector3{Z: 1}, Offset: l.Far},
		side(geom.Vector3{Y: 1}, 2*area.Max.Y-l.Height), side(geom.Vector3{Y: -1}, l.Height-2*area.Min.Y),
	}
}

// Supersampled returns the lens for a picture that will be shrunk by a factor.
func (l Projection) Supersampled(samples int) Projection {
	l.Width = l.Width * samples
	l.Height = l.Height * samples
	l.PixelsPerUnit = l.PixelsPerUnit * float32(samples)
	l.Snap = l.Snap * float32(samples)
	l.Samples = samples
	return l
}

// Distance converts a vertex's nearness back to its distance in front of the camera.
func (l *Projection) Distance(nearness float32) float32 {
	if l.Orthographic {
		return l.Far - nearness*(l.Far-l.Near)
	}
	return 1 / nearness
}

// InvDepth is the inverse of Distance, for distances between the near and far planes or beyond them.
func (l *Projection) InvDepth(distance float32) float32 {
	if l.Orthographic {
		return max(l.Far-distance, 0) / (l.Far - l.Near)
	}
	return 1 / max(distance, l.Near)
}

// A screen is a lens in the form that the kernels read. For a point at distance d,
//
//	weight   = 1 / (d·divide + keep)
//	nearness = weight · (d·slope + base)
//
// which serves both projections without a branch.
type screen struct {
	zoom             float32
	centreX, centreY float32
	lastX, lastY     float32 // The last column and row.
	near, far        float32
	divide, keep     float32
	slope, base      float32
	snapper          float32 // Adding it rounds a position to the grid.
	subpixel         float32 // One step of the back end's grid, in pixels.
}

func (l *Projection) screen() screen {
	width := float32(l.Width)
	height := float32(l.Height)
	s := screen{zoom: l.PixelsPerUnit, centreX: width / 2, centreY: height / 2, lastX: width - 1, lastY: height - 1, near: l.Near, far: l.Far}
	s.subpixel = 1 / float32(cmp.Or(l.Subpixels, Subpixels))
	s.snapper = snapperFor(max(l.Snap, s.subpixel))
	if l.Orthographic {
		s.keep = 1
		s.slope = -1 / (l.Far - l.Near)
		s.base = l.Far / (l.Far - l.Near)
	} else {
		s.divide, s.base = 1, 1
	}
	return s
}

// retouch applies a surface's depth offset and affine texturing to finished vertices. The offset
// slides each along its line of sight, so it stays where it is on the screen.
func (s *screen) retouch(vertices []Vertex, surface *Surface) {
	for i := 0; surface.DepthOffset != 0 && i < len(vertices); i++ {
		v := &vertices[i]
		if s.divide == 0 {
			v.InvDepth = simd.AtMost(simd.AtLeast(v.InvDepth-float32(surface.DepthOffset*s.slope), 1e-6), 1)
			continue
		}
		nearness := 1 / simd.AtMost(simd.AtLeast(1/v.InvDepth-surface.DepthOffset, s.near), s.far)
		k := nearness / v.InvDepth
		v.U = v.U * k
		v.V = v.V * k
		v.R = v.R * k
		v.G = v.G * k
		v.B = v.B * k
		v.A = v.A * k
		v.InvDepth = nearness
		v.Extra = [3]float32{v.Extra[0] * k, v.Extra[1] * k, v.Extra[2] * k}
	}
	for i := 0; surface.Effects&Affine != 0 && s.divide != 0 && i < len(vertices); i++ {
		v := &vertices[i]
		v.U = v.U / v.InvDepth
		v.V = v.V / v.InvDepth
	}
}
