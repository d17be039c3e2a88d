// Package polyline parameterizes a chain of line segments by arc length.
package polyline

import (
	"math"
	"sort"

	"github.com/facet3d/facet/geom"
)

// A Line is a polyline with the cumulative arc length at each vertex. Lengths are float64, so that
// small steps still add up far along a long line. The zero value is empty, and gives zeros.
type Line struct {
	vertices []vertex
	closed   bool // The last vertex repeats the first.
}

type vertex struct {
	position geom.Vector3
	distance float64
}

// A Location is a point on a Line. The zero value is its start.
type Location struct {
	Vertex   int     // The last one at or before the point.
	Distance float64 // The arc length from the start.
}

// Reset empties the line, and keeps its memory.
func (l *Line) Reset() {
	l.vertices = l.vertices[:0]
	l.closed = false
}

// Add appends a vertex, unless its position is not finite.
func (l *Line) Add(position geom.Vector3) {
	if !position.IsFinite() {
		return
	}
	distance := l.Length()
	if len(l.vertices) > 0 {
		distance += float64(position.Distance(l.vertices[len(l.vertices)-1].position))
	}
	l.vertices = append(l.vertices, vertex{position, distance})
}

// Close ends the line with a segment back to its first vertex, if it has two or more.
func (l *Line) Close() {
	l.closed = len(l.vertices) > 1
	if l.closed {
		l.Add(l.vertices[0].position)
	}
}

// Closed reports whether the line is a loop.
func (l *Line) Closed() bool { return l.closed }

// Segments returns the number of segments, the closing one included.
func (l *Line) Segments() int { return max(len(l.vertices)-1, 0) }

// Len returns the number of vertices, without the repeat that closes a loop.
func (l *Line) Len() int {
	if l.closed {
		return l.Segments()
	}
	return len(l.vertices)
}

// Points returns a new slice of the Len vertices.
func (l *Line) Points() []geom.Vector3 {
	points := make([]geom.Vector3, l.Len())
	for i := range points {
		points[i] = l.vertices[i].position
	}
	return points
}

// Vertices yields each vertex with its index. A loop ends with its first again.
func (l *Line) Vertices(yield func(int, geom.Vector3) bool) {
	for i, v := range l.vertices {
		if !yield(i, v.position) {
			return
		}
	}
}

// Length returns the total arc length.
func (l *Line) Length() float64 { return l.AtVertex(l.Segments()).Distance }

// AtVertex returns the location of a vertex.
func (l *Line) AtVertex(i int) Location {
	if len(l.vertices) == 0 {
		return Location{}
	}
	return Location{i, l.vertices[i].distance}
}

// AtDistance returns the location at an arc length, by binary search. The distance wraps round a
// loop, and is clamped to an open line.
func (l *Line) AtDistance(distance float64) Location {
	length := l.Length()
	if l.closed && length > 0 {
		distance = math.Mod(distance, length)
		if distance < 0 {
			distance += length
		}
	}
	if distance <= 0 {
		return Location{}
	}
	next := sort.Search(l.Len(), func(i int) bool { return l.vertices[i].distance > distance })
	return Location{max(next-1, 0), min(distance, length)}
}

// Position returns the position of a location.
func (l *Line) Position(at Location) geom.Vector3 {
	if len(l.vertices) == 0 {
		return geom.Vector3{}
	}
	from := l.vertices[at.Vertex]
	to := l.vertices[min(at.Vertex+1, l.Segments())]
	if to.distance == from.distance {
		return from.position
	}
	return from.position.Lerp(to.position, float32((at.Distance-from.distance)/(to.distance-from.distance)))
}

// Tangent returns the unit direction at a location: that of the next segment with any length or, at
// the end, of the last such. It is zero if the line has no length.
func (l *Line) Tangent(at Location) geom.Vector3 {
	start := l.AtVertex(at.Vertex).Distance
	end := sort.Search(len(l.vertices), func(i int) bool {
		return l.vertices[i].distance > start || l.vertices[i].distance == l.Length()
	})
	if end == 0 {
		return geom.Vector3{}
	}
	return l.vertices[end].position.Sub(l.vertices[end-1].position).Unit()
}

// Closest returns the point of the line that is closest to p, and its arc length. The earliest wins a tie.
func (l *Line) Closest(p geom.Vector3) (closest geom.Vector3, distance float32) {
	closest = l.Position(Location{})
	for i := range l.Segments() {
		from := l.vertices[i]
		candidate := ClosestOnSegment(p, from.position, l.vertices[i+1].position)
		if candidate.DistanceSquared(p) < closest.DistanceSquared(p) {
			closest = candidate
			distance = float32(from.distance) + candidate.Distance(from.position)
		}
	}
	return closest, distance
}

// ClosestOnSegment returns the point between a and b that is closest to p.
func ClosestOnSegment(p, a, b geom.Vector3) geom.Vector3 {
	edge := b.Sub(a)
	if t := p.Sub(a).Dot(edge) / edge.MagnitudeSquared(); t > 0 { // False for the NaN of a degenerate segment.
		return a.Lerp(b, min(t, 1))
	}
	return a
}
