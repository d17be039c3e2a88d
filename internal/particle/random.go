package particle

import "github.com/facet3d/facet/geom"

// A Random is a SplitMix64 generator (Steele, Lea and Flood, 2014). Seeding one costs next to nothing, so
// each burst has its own stream, and is the same whether or not those before it were made.
type Random uint64

// NewRandom returns one of a seed's independent streams.
func NewRandom(seed, stream uint64) Random {
	r := Random(seed)
	r = Random(r.next() + stream)
	return Random(r.next())
}

func (r *Random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float returns a number in [0, 1).
func (r *Random) Float() float32 { return float32(r.next()>>40) / (1 << 24) }

// Index returns a whole number in [0, n).
func (r *Random) Index(n int) int { return int(r.next() % uint64(n)) }

// Between returns a number from low to high.
func (r *Random) Between(low, high float32) float32 {
	t := r.Float()
	if low == high { // They may be infinite.
		return low
	}
	return low + (high-low)*t
}

// count returns a whole number from a to b inclusive, in either order. A negative end counts as 0.
func (r *Random) count(a, b int) int {
	low := max(min(a, b), 0)
	high := max(a, b, 0)
	return low + int(r.next()%(uint64(high-low)+1))
}

// InBox returns a point in the box between two corners or, if diagonal, on the line between them.
func (r *Random) InBox(low, high geom.Vector3, diagonal bool) geom.Vector3 {
	t := geom.NewVector3(r.Float(), r.Float(), r.Float())
	if diagonal {
		t = geom.NewVector3(t.X, t.X, t.X)
	}
	return low.Add(high.Sub(low).Mult(t))
}
