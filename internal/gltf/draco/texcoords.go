package draco

import "errors"

var errOrientations = errors.New("there are too few orientations for its triangles")

// A texCoordPredictor gives a triangle the shape in the texture that it has in space. That leaves two
// places for its tip, one on each side of the known edge, and a flag chooses.
type texCoordPredictor struct {
	*predictor
	positions    [][3]int32 // For each value.
	orientations []bool     // A stack.
}

func (p *predictor) restoreTexCoords(r *reader, positions *storedAttribute) error {
	count := r.uint(4)
	if count > uint32(p.values) {
		return r.errorf("there are %d orientations for %d values", count, p.values)
	}
	orientations := readOrientations(r, int(count))
	w := readWrap(r)
	gathered, err := p.gatherPositions(r, positions)
	if err != nil {
		return err
	}
	t := texCoordPredictor{p, gathered, orientations}
	for i := range int32(p.values) {
		prediction, err := t.predict(i)
		if err != nil {
			return err
		}
		w.restore(p.value(i), prediction[:])
	}
	return nil
}

// readOrientations reads flags that each say whether an orientation is the same as the last.
func readOrientations(r *reader, count int) []bool {
	same := readFlagDecoder(r)
	orientations := allocate[bool](r, count, 1)
	orientation := true
	for i := range orientations {
		orientation = orientation == same.next()
		orientations[i] = orientation
	}
	return orientations
}

func (t *texCoordPredictor) predict(tip int32) ([2]int32, error) {
	from := t.bases[tip].next
	to := t.bases[tip].previous
	if from >= tip {
		return [2]int32(t.before(tip)), nil
	}
	fromUV := [2]int32(t.value(from))
	if to >= tip || fromUV == [2]int32(t.value(to)) {
		return fromUV, nil
	}
	edge := between(&t.positions[from], &t.positions[to])
	if edge.dot(edge) == 0 {
		return fromUV, nil
	}
	if len(t.orientations) == 0 {
		return fromUV, errOrientations
	}
	side := between(&t.positions[from], &t.positions[tip])
	return similarTip(edge, side, fromUV, [2]int32(t.value(to)), pop(&t.orientations)), nil
}

// similarTip returns the third corner of a triangle in the texture, which is similar to the one that
// edge and side span. The edge runs between the two known corners.
func similarTip(edge, side vector, from, to [2]int32, clockwise bool) [2]int32 {
	// Along and across are the tip's coordinates in units of the edge, times its squared length.
	lengthSquared := edge.dot(edge)
	along := edge.dot(side)
	altitude := side.sub(edge.scale(along).div(lengthSquared))
	across := int64(floorSqrt(uint64(altitude.dot(altitude) * lengthSquared)))
	if !clockwise {
		across = -across
	}
	du := int64(to[0]) - int64(from[0])
	dv := int64(to[1]) - int64(from[1])
	return [2]int32{
		int32((int64(from[0])*lengthSquared + du*along + dv*across) / lengthSquared),
		int32((int64(from[1])*lengthSquared + dv*along - du*across) / lengthSquared),
	}
}
