package draco

import "math/bits"

// readOctahedron reads the parameters of the octahedron transform.
func readOctahedron(r *reader) (octahedron, error) {
	period := r.uint(4)
	r.uint(4) // The center, which follows from the period.
	return newOctahedron(r, bits.Len32(period))
}

func (p *predictor) restoreNormalDifferences(r *reader) error {
	o, err := readOctahedron(r)
	if err != nil {
		return err
	}
	for i := range int32(p.values) {
		before := p.before(i)
		o.restore(p.value(i), octCoord{before[0] - o.center, before[1] - o.center})
	}
	return nil
}

// restoreGeometricNormals predicts each normal from the faces around it. A flag says whether it points
// the other way.
func (p *predictor) restoreGeometricNormals(r *reader, positions *storedAttribute) error {
	o, err := readOctahedron(r)
	if err != nil {
		return err
	}
	flips := readFlagDecoder(r)
	normals, err := p.areaWeightedNormals(r, positions)
	if err != nil {
		return err
	}
	for i, normal := range normals {
		onSurface := o.project(normal)
		if flips.next() {
			onSurface = onSurface.scale(-1)
		}
		o.restore(p.value(int32(i)), o.unfold(onSurface))
	}
	return nil
}

// areaWeightedNormals returns, for each value, the sum of the cross products of the faces that have it.
func (p *predictor) areaWeightedNormals(r *reader, positions *storedAttribute) ([]vector, error) {
	normals := allocate[vector](r, p.values, 1)
	at, err := p.gatherPositions(r, positions)
	if err != nil {
		return nil, err
	}
	for face := range corner(p.table.faces()) {
		a := p.valueAt(3 * face)
		b := p.valueAt(3*face + 1)
		c := p.valueAt(3*face + 2)
		normal := between(&at[a], &at[b]).cross(between(&at[a], &at[c]))
		normals[a] = normals[a].add(normal)
		normals[b] = normals[b].add(normal)
		normals[c] = normals[c].add(normal)
	}
	return normals, nil
}
