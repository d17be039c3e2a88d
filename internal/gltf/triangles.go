package gltf

import (
	"fmt"
	"slices"
)

// A mode says how a primitive's vertices are joined. The values are OpenGL's.
type mode int

const (
	modePoints mode = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

func (m mode) pointsOrLines() bool {
	return m == modePoints || m == modeLines || m == modeLineLoop || m == modeLineStrip
}

// A trianglesKey holds all that a list of triangles depends on.
type trianglesKey struct {
	mode     mode
	accessor int // Of the indices, or None to take the vertices in order.
	vertices int // Zero if there is an accessor.
}

type triangleList struct {
	indices []uint32
	highest uint32
}

// triangles returns three indices for each triangle of a primitive. Callers share the slice.
func (d *decoder) triangles(p primitiveJSON, vertices int) ([]uint32, error) {
	accessor, err := optionalIndex("accessor", p.Indices, len(d.file.Accessors))
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	key := trianglesKey{mode: valueOr(p.Mode, modeTriangles), accessor: accessor}
	if accessor == None {
		key.vertices = vertices
	}
	list, ok := d.triangleLists[key]
	if !ok {
		corners, err := d.corners(key)
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		if list.indices, err = d.triangulate(key.mode, corners); err != nil {
			return nil, err
		}
		list.highest = slices.Max(corners)
		d.triangleLists[key] = list
	}
	if int64(list.highest) >= int64(vertices) {
		return nil, fmt.Errorf("index %d, but only %d vertices", list.highest, vertices)
	}
	return list.indices, nil
}

// corners returns the vertices in the order that the primitive visits them.
func (d *decoder) corners(key trianglesKey) ([]uint32, error) {
	if key.accessor != None {
		return d.indices(key.accessor)
	}
	if err := d.spendNumbers(key.vertices, 1); err != nil {
		return nil, err
	}
	corners := make([]uint32, key.vertices)
	for i := range corners {
		corners[i] = uint32(i)
	}
	return corners, nil
}

// triangulate spells out a strip or a fan, with the corners in the order that glTF defines.
func (d *decoder) triangulate(m mode, corners []uint32) ([]uint32, error) {
	switch {
	case m != modeTriangles && m != modeTriangleStrip && m != modeTriangleFan:
		return nil, fmt.Errorf("unknown mode %d", m)
	case len(corners) < 3, m == modeTriangles && len(corners)%3 != 0:
		return nil, fmt.Errorf("%d corners do not make whole triangles", len(corners))
	case m == modeTriangles:
		return corners, nil
	}
	count := len(corners) - 2
	if err := d.spendNumbers(count, 3); err != nil {
		return nil, err
	}
	indices := make([]uint32, 0, 3*count)
	for i := range count {
		if m == modeTriangleFan {
			indices = append(indices, corners[i+1], corners[i+2], corners[0])
		} else { // Every other triangle of a strip is turned over, so that all face the same way.
			indices = append(indices, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		}
	}
	return indices, nil
}
