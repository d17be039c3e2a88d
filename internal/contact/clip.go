package contact

import (
	"github.com/facet3d/facet/internal/convex"
	"github.com/facet3d/facet/internal/simd"
)

// appendPoints appends the points at which the pair meets on an axis.
func (f *Finder) appendPoints(dst []Point, at *axis, motion Motion) []Point {
	a, b, n := f.a, f.b, at.normal
	offset := motion.Move.Scale(at.fraction)
	reach := motion.Margin + max(-n.Dot(motion.Move), 0)*(1-at.fraction)
	witness := at.witness
	if len(b.Vertices) == 1 {
		witness = f.bToA.Point(b.Vertices[0])
	}
	first := len(dst)
	if len(a.Vertices) > 1 && len(b.Vertices) > 1 {
		dst = f.appendClipped(dst, n, offset, reach)
	}
	deepest := reach + 1
	for i := first; i < len(dst); i++ {
		deepest = min(deepest, dst[i].Separation)
	}
	// The faces that point most along the axis need not be the ones that touch.
	if (at.witnessed || len(b.Vertices) == 1) && deepest > at.separation+slop/4 {
		onB := witness.Add(offset).Sub(n.Scale(b.Radius))
		dst = append(dst, Point{onB.Sub(n.Scale(at.separation)), onB, at.separation})
	}
	for i := first; i < len(dst) && at.fraction > 0; i++ {
		dst[i].OnB, dst[i].Separation = dst[i].OnB.Sub(offset), dst[i].Separation-n.Dot(offset)
	}
	return dst
}

// appendFeature appends the vertices of one of a shape's faces, or with nil all those of its segment.
func appendFeature(dst []vec, c *Convex, face *convex.Face) []vec {
	if face == nil {
		return append(dst, c.Vertices...)
	}
	for _, corner := range face.Corners {
		dst = append(dst, c.Vertices[corner])
	}
	return dst
}

// appendClipped takes the face of each shape that points most along a normal. The squarer is the reference face, and the other
// is clipped to it. It appends the points that are within reach.
func (f *Finder) appendClipped(dst []Point, n, offset vec, reach float32) []Point {
	faceA, cosineA := f.a.Facing(n)
	faceB, cosineB := f.b.Facing(f.toB(n.Invert()))
	ofA, ofB := appendFeature(f.polygons[0][:0], f.a, faceA), appendFeature(f.polygons[1][:0], f.b, faceB)
	for i, v := range ofB {
		ofB[i] = f.bToA.Point(v).Add(offset)
	}
	f.polygons = [2][]vec{ofA, ofB}

	flipped := cosineB > cosineA+1e-3
	reference, incident, outward, plane := ofA, ofB, n, n
	switch {
	case flipped:
		reference, incident, outward, plane = ofB, ofA, n.Invert(), f.bToA.Direction(faceB.Normal)
		incident = f.clipToPrism(incident, reference, outward)
	case faceA != nil:
		plane = faceA.Normal
		incident = f.clipToPrism(incident, reference, outward)
	default:
		incident = f.clipToSegment(incident, reference)
	}
	slant, radiusA, radiusB := plane.Dot(outward), n.Scale(f.a.Radius), n.Scale(f.b.Radius)
	for i := 0; slant > 0.1 && i < len(incident); i++ {
		height := incident[i].Sub(reference[0]).Dot(plane) / slant
		onA, onB := incident[i].Sub(outward.Scale(height)), incident[i]
		if flipped {
			onA, onB = onB, onA
		}
		if separation := height - f.a.Radius - f.b.Radius; separation <= reach {
			dst = append(dst, Point{onA.Add(radiusA), onB.Sub(radiusB), separation})
		}
	}
	return dst
}

// clipToPrism keeps the part of a polygon that lies over another, seen from a direction in which that is anticlockwise.
func (f *Finder) clipToPrism(polygon, base []vec, direction vec) []vec {
	from := base[len(base)-1]
	for _, to := range base {
		polygon = f.clip(polygon, to.Sub(from).Cross(direction), from)
		from = to
	}
	return polygon
}

// clipToSegment keeps the part of a segment that lies beside another. It keeps none unless they are near parallel.
func (f *Finder) clipToSegment(segment, base []vec) []vec {
	along := base[1].Sub(base[0])
	if simd.Abs(unit(along).Dot(unit(segment[1].Sub(segment[0])))) < 0.995 {
		return nil
	}
	return f.clip(f.clip(segment, along, base[1]), along.Invert(), base[0])
}

// clip is one step of Sutherland-Hodgman: it keeps what is behind a plane. The result lasts until the call after next.
func (f *Finder) clip(polygon []vec, normal, through vec) []vec {
	cuts := false
	for i := 0; i < len(polygon) && !cuts; i++ {
		cuts = polygon[i].Sub(through).Dot(normal) > 0
	}
	if !cuts {
		return polygon
	}
	kept, from := f.clipped[0][:0], polygon[len(polygon)-1]
	before := from.Sub(through).Dot(normal)
	for i, to := range polygon {
		after := to.Sub(through).Dot(normal)
		if (before > 0) != (after > 0) && (i > 0 || len(polygon) > 2) { // A segment does not come back.
			kept = append(kept, from.Lerp(to, before/(before-after)))
		}
		if after <= 0 {
			kept = append(kept, to)
		}
		from, before = to, after
	}
	f.clipped = [2][]vec{f.clipped[1], kept}
	return kept
}
