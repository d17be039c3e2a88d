package draco

// precedes reports whether all values of a base come before value i, so that it can predict that.
func (b base) precedes(i int32) bool { return max(b.next, b.previous, b.far) < i }

// addParallelogram adds the prediction of the parallelogram rule (Touma and Gotsman, 1998): the far
// corner of a base, turned halfway around the middle of the shared edge.
func (p *predictor) addParallelogram(sum []int32, face base) {
	a := p.value(face.next)
	b := p.value(face.previous)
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
		face := p.bases[i]
		if !face.precedes(i) {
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
		if face := p.baseAcross(c); face.precedes(i) {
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
