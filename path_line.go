package facet

import (
	"math"
	"sort"
)

// A polyline is a path as it lay in the world at one moment. Its distances are float64, so that
// small steps still add up far along a long one.
type polyline struct {
	corners []polylineCorner
	closed  bool // The last corner repeats the first.
}

type polylineCorner struct {
	position Vector3
	distance float64
}

// A station is a place on a polyline.
type station struct {
	corner   int // The last one reached.
	distance float64
}

func (l *polyline) clear() {
	l.corners = l.corners[:0]
	l.closed = false
}

// add extends the line to a position, if that is finite.
func (l *polyline) add(position Vector3) {
	if !position.IsFinite() {
		return
	}
	distance := l.length()
	if len(l.corners) > 0 {
		distance += float64(position.Distance(l.corners[len(l.corners)-1].position))
	}
	l.corners = append(l.corners, polylineCorner{position, distance})
}

func (l *polyline) close() {
	l.closed = len(l.corners) > 1
	if l.closed {
		l.add(l.corners[0].position)
	}
}

func (l *polyline) edges() int { return max(len(l.corners)-1, 0) }

// count returns the number of points, without the repeat that closes the line.
func (l *polyline) count() int {
	if l.closed {
		return l.edges()
	}
	return len(l.corners)
}

func (l *polyline) points() []Vector3 {
	points := make([]Vector3, l.count())
	for i := range points {
		points[i] = l.corners[i].position
	}
	return points
}

func (l *polyline) length() float64 { return l.station(l.edges()).distance }

// station returns the place of a corner.
func (l *polyline) station(corner int) station {
	if len(l.corners) == 0 {
		return station{}
	}
	return station{corner, l.corners[corner].distance}
}

// locate returns the place at a distance, which goes round a closed line and is held within an open one.
func (l *polyline) locate(distance float64) station {
	length := l.length()
	if l.closed && length > 0 {
		distance = math.Mod(distance, length)
		if distance < 0 {
			distance += length
		}
	}
	if distance <= 0 {
		return station{}
	}
	beyond := sort.Search(l.count(), func(i int) bool { return l.corners[i].distance > distance })
	return station{max(beyond-1, 0), min(distance, length)}
}

func (l *polyline) position(s station) Vector3 {
	if len(l.corners) == 0 {
		return Vector3{}
	}
	from := l.corners[s.corner]
	to := l.corners[min(s.corner+1, l.edges())]
	if to.distance == from.distance {
		return from.position
	}
	return from.position.Lerp(to.position, float32((s.distance-from.distance)/(to.distance-from.distance)))
}

// direction returns that of the first edge with a length from a corner on, or else of the last before it.
func (l *polyline) direction(corner int) Vector3 {
	here := l.station(corner).distance
	end := sort.Search(len(l.corners), func(i int) bool { return l.corners[i].distance > here || l.corners[i].distance == l.length() })
	if end == 0 {
		return Vector3{}
	}
	return l.corners[end].position.Sub(l.corners[end-1].position).Unit()
}

// closest returns the place nearest to p, and its distance along the line. The earliest wins a tie.
func (l *polyline) closest(p Vector3) (best Vector3, distance float32) {
	best = l.position(station{})
	for i := range l.edges() {
		from := l.corners[i]
		if on := closestOnEdge(p, from.position, l.corners[i+1].position); on.DistanceSquared(p) < best.DistanceSquared(p) {
			best = on
			distance = float32(from.distance) + on.Distance(from.position)
		}
	}
	return best, distance
}

// closestOnEdge returns the place between a and b that is nearest to p.
func closestOnEdge(p, a, b Vector3) Vector3 {
	edge := b.Sub(a)
	if t := p.Sub(a).Dot(edge) / edge.MagnitudeSquared(); t > 0 { // Not the NaN of an edge with no length.
		return a.Lerp(b, min(t, 1))
	}
	return a
}
