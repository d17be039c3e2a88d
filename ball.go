package facet

import (
	"math"

	"github.com/facet3d/facet/internal/space"
)

// A ball measures the size of something. Unlike a box, it stays the same as that turns. One of no
// radius holds nothing.
type ball struct {
	centre Vector3
	radius float32
}

// ballAround returns the ball around a transformed box.
func ballAround(a *space.Affine, box Box) ball {
	if box.IsEmpty() || !box.Size().IsFinite() {
		return ball{}
	}
	return ball{a.Point(box.Center()), box.Size().Magnitude() / 2 * stretch(a)}
}

// union returns the smallest ball around two.
func (b ball) union(c ball) ball {
	apart := b.centre.Distance(c.centre)
	switch {
	case !(c.radius > 0) || b.radius > 0 && b.radius >= apart+c.radius:
		return b
	case b.radius == 0 || c.radius >= apart+b.radius:
		return c
	}
	radius := (b.radius + apart + c.radius) / 2
	return ball{b.centre.Lerp(c.centre, (radius-b.radius)/apart), radius}
}

// stretch returns the most that a transform lengthens anything, or a little more if it shears
// (Gershgorin's bound).
func stretch(a *space.Affine) float32 {
	mixed := NewVector3(a.Y.Dot(a.Z), a.Z.Dot(a.X), a.X.Dot(a.Y)).Abs()
	most := max(a.X.Dot(a.X)+mixed.Y+mixed.Z, a.Y.Dot(a.Y)+mixed.Z+mixed.X, a.Z.Dot(a.Z)+mixed.X+mixed.Y)
	return float32(math.Sqrt(float64(most)))
}

func grown(box Box, margin Vector3) Box {
	return Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}
