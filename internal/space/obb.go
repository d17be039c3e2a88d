package space

import (
	"math"

	"github.com/facet3d/facet/geom"
)

// An OBB is an oriented bounding box: the points Center + Σ tᵢ·Axes[i], with |tᵢ| ≤ Half[i]. The axes may
// have any length and be sheared, and the box may be flat.
type OBB struct {
	Center geom.Vector3
	Axes   [3]geom.Vector3
	Half   [3]float32
}

// OBB returns a box under the transform.
func (a *Affine) OBB(b *geom.Box) OBB {
	half := b.Size().Scale(0.5)
	return OBB{a.Point(b.Center()), [3]geom.Vector3{a.X, a.Y, a.Z}, [3]float32{half.X, half.Y, half.Z}}
}

// Radius returns that of a sphere about the centre that holds the box.
func (b *OBB) Radius() float32 {
	x := b.Axes[0].Scale(b.Half[0])
	y := b.Axes[1].Scale(b.Half[1])
	z := b.Axes[2].Scale(b.Half[2])
	shear := geom.NewVector3(x.Dot(y), y.Dot(z), z.Dot(x)).Abs()
	return float32(math.Sqrt(float64(x.Dot(x) + y.Dot(y) + z.Dot(z) + 2*(shear.X+shear.Y+shear.Z))))
}

// FaceNormal returns the unit normal of the faces across an axis, or zero if the other two axes are parallel.
func (b *OBB) FaceNormal(axis int) geom.Vector3 {
	return b.Axes[(axis+1)%3].Cross(b.Axes[(axis+2)%3]).Unit()
}

// Extent returns how far the box reaches from its centre along a unit vector.
func (b *OBB) Extent(direction geom.Vector3) float32 {
	p := b.project(direction).Abs()
	return p.X + p.Y + p.Z
}

func (b *OBB) project(direction geom.Vector3) geom.Vector3 {
	return geom.NewVector3(direction.Dot(b.Axes[0])*b.Half[0], direction.Dot(b.Axes[1])*b.Half[1], direction.Dot(b.Axes[2])*b.Half[2])
}

// Encloses reports whether b, if it is thicker than the tolerance, holds the ellipsoid inscribed in another
// box. The other's corners may stick out, as those of the box around a ball do when the ball turns.
func (b *OBB) Encloses(other *OBB, tolerance float32) bool {
	offset := other.Center.Sub(b.Center)
	for axis := range b.Axes {
		normal := b.FaceNormal(axis)
		room := b.Extent(normal)
		along := offset.Dot(normal)
		if !(room > tolerance && max(along, -along)+other.project(normal).Magnitude() <= room+tolerance) {
			return false
		}
	}
	return true
}
