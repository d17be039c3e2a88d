package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

const (
	// MaxSize is the greatest width and height of a picture.
	MaxSize = 8192

	// Subpixels is the number of positions in a pixel to which vertices are snapped. It is the grid
	// of graphics cards, so the triangles judged here are the ones that they draw.
	Subpixels = 256

	// guardBand is how many pixels from the picture's centre a vertex may lie. Within it snapped
	// positions and their differences are exact in a float32; triangles that reach further are clipped.
	guardBand = 8192
)

// A Lens projects the camera's space, which looks along −Z, onto a picture.
type Lens struct {
	Width, Height int
	Zoom          float32 // Pixels to a unit, at a distance of 1 if in perspective.
	Near, Far     float32
	Orthographic  bool
}

// Frustum returns what the lens sees, in the camera's space.
func (l *Lens) Frustum() space.Frustum {
	side := func(inward geom.Vector3, size int) space.Plane {
		half := float32(size) / 2 / l.Zoom
		if l.Orthographic {
			return space.Plane{Normal: inward, Offset: half}
		}
		return space.Plane{Normal: inward.Add(geom.Vector3{Z: -half}).Unit()}
	}
	return space.Frustum{
		side(geom.Vector3{X: 1}, l.Width), side(geom.Vector3{X: -1}, l.Width),
		{Normal: geom.Vector3{Z: -1}, Offset: -l.Near}, {Normal: geom.Vector3{Z: 1}, Offset: l.Far},
		side(geom.Vector3{Y: 1}, l.Height), side(geom.Vector3{Y: -1}, l.Height),
	}
}

// Distance converts a vertex's nearness back to its distance in front of the camera.
func (l *Lens) Distance(nearness float32) float32 {
	if l.Orthographic {
		return l.Far - nearness*(l.Far-l.Near)
	}
	return 1 / nearness
}

// Nearness is the inverse of Distance, for distances between the near and far planes or beyond them.
func (l *Lens) Nearness(distance float32) float32 {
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
}

func (l *Lens) screen() screen {
	width, height := float32(l.Width), float32(l.Height)
	s := screen{zoom: l.Zoom, centreX: width / 2, centreY: height / 2, lastX: width - 1, lastY: height - 1, near: l.Near, far: l.Far}
	if l.Orthographic {
		s.keep, s.slope, s.base = 1, -1/(l.Far-l.Near), l.Far/(l.Far-l.Near)
	} else {
		s.divide, s.base = 1, 1
	}
	return s
}
