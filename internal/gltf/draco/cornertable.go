package draco

import "iter"

// A corner is a vertex as one face sees it. Those of face f are 3f, 3f+1 and 3f+2, counterclockwise.
// A corner also stands for the edge that it faces.
type corner int32

const noCorner corner = -1

func (c corner) face() uint32 { return uint32(c) / 3 }

// next and previous step around a face, without branches, which would be unpredictable.
func (c corner) next() corner     { return c + 1 - 3*corner(uint32(c)%3/2) }
func (c corner) previous() corner { return c + 2 - 3*corner((uint32(c)%3+1)/2) }

// A cornerTable is the connectivity of a manifold mesh (Rossignac, Safonova and Szymczak, 2001).
// The corners at a vertex form one fan, which is open at a boundary and closed elsewhere.
type cornerTable struct {
	vertex   []int32  // For each corner.
	opposite []corner // For each corner, the one that faces the same edge, or noCorner at a boundary.
	leftmost []corner // For each vertex, where its fan starts.
}

func (t *cornerTable) faces() int { return len(t.vertex) / 3 }

// right and left return the far corner of the face on that side of c, or noCorner.
func (t *cornerTable) right(c corner) corner { return t.opposite[c.next()] }
func (t *cornerTable) left(c corner) corner  { return t.opposite[c.previous()] }

// swingLeft returns the corner before c in its fan, or noCorner.
func (t *cornerTable) swingLeft(c corner) corner {
	across := t.right(c)
	if across == noCorner {
		return noCorner
	}
	return across.next()
}

// swingRight returns the corner after c in its fan, or noCorner.
func (t *cornerTable) swingRight(c corner) corner {
	across := t.left(c)
	if across == noCorner {
		return noCorner
	}
	return across.previous()
}

// fan yields start and the corners after it, up to a boundary or once around.
func (t *cornerTable) fan(start corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		for c := start; c != noCorner && yield(c); {
			c = t.swingRight(c)
			if c == start {
				return
			}
		}
	}
}

func (t *cornerTable) onBoundary(vertex int32) bool { return t.right(t.leftmost[vertex]) == noCorner }

func fill[T any](s []T, value T) {
	for i := range s {
		s[i] = value
	}
}
