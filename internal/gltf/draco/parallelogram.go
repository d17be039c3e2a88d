package draco

// A base is the values of a face beside a vertex. The parallelogram rule (Touma and Gotsman, 1998)
// predicts the vertex as a + b − far, the mirror image of the far corner through the shared edge.
type base struct{ a, b, far int32 }

// baseAcross returns the face across the edge of c, and whether all of its values come before value i.
func (p *predictor) baseAcross(c corner, i int32) (base, bool) {
	far := p.table.opposite[c]
	if far == noCorner {
		return base{}, false
	}
	face := base{p.valueAt(far.next()), p.valueAt(far.previous()), p.valueAt(far)}
	return face, max(face.a, face.b, face.far) < i
}

func (p *predictor) addParallelogram(sum []int32, face base) {
	a := p.value(face.a)
	b := p.value(face.b)
	far := p.value(face.far)
	for i := range sum {
		sum[i] += a[i] + b[i] - far[i]
	}
}

// restoreParallelograms predicts each value from the face that the traversal came from.
func (p *predictor) restoreParallelograms(r *reader) error {
	w := readWrap(r)
	prediction := allocate[int32](r, p.components, 1)
	if r.err != nil {
		return r.err
	}
	for i := range int32(p.values) {
		face, ok := p.baseAcross(p.corners[i], i)
		if !ok {
			w.restore(p.value(i), p.before(i))
			continue
		}
		clear(prediction)
		p.addParallelogram(prediction, face)
		w.restore(p.value(i), prediction)
	}
	return nil
}

const maxParallelograms = 4

// restoreMultiParallelograms predicts each value as the mean of the parallelograms around it, less
// those that are flagged as lying across a crease. There is a run of flags for each number of parallelograms.
func (p *predictor) restoreMultiParallelograms(r *reader) error {
	var creases [1 + maxParallelograms]flagDecoder
	for count := 1; count <= maxParallelograms; count++ {
		if r.varint() > 0 {
			creases[count] = readFlagDecoder(r)
		}
	}
	w := readWrap(r)
	prediction := allocate[int32](r, p.components, 1)
	if r.err != nil {
		return r.err
	}
	var scratch [maxParallelograms]base
	for i := range int32(p.values) {
		faces := p.appendBases(scratch[:0], i)
		clear(prediction)
		var used int32
		for _, face := range faces {
			if !creases[len(faces)].next() {
				p.addParallelogram(prediction, face)
				used++
			}
		}
		if used == 0 {
			copy(prediction, p.before(i))
		}
		for j := 0; j < len(prediction) && used > 1; j++ {
			prediction[j] /= used
		}
		w.restore(p.value(i), prediction)
	}
	return nil
}

// appendBases appends the first few faces that can predict value i. It looks to the left of where the
// traversal met the vertex and then, if that ends at a boundary, to the right.
func (p *predictor) appendBases(faces []base, i int32) []base {
	start := p.corners[i]
	leftwards := true
	for c := start; c != noCorner && len(faces) < maxParallelograms; {
		if face, ok := p.baseAcross(c, i); ok {
			faces = append(faces, face)
		}
		if !leftwards {
			c = p.table.swingRight(c)
			continue
		}
		c = p.table.swingLeft(c)
		if c == start {
			break
		}
		if c == noCorner {
			leftwards = false
			c = p.table.swingRight(start)
		}
	}
	return faces
}
