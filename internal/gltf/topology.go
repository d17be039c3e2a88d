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

func (m mode) topology() Topology {
	switch m {
	case modePoints:
		return Points
	case modeLines, modeLineLoop, modeLineStrip:
		return Lines
	default:
		return Triangles
	}
}

// A listKey holds all that a list of indices depends on.
type listKey struct {
	mode     mode
	accessor int // Of the indices, or None to take the vertices in order.
	vertices int // Zero if there is an accessor.
}

type indexList struct {
	indices []uint32
	highest uint32
}

// indexList returns the indices of each triangle, line or point. Callers share the slice.
func (d *decoder) indexList(p primitiveJSON, vertices int) ([]uint32, error) {
	accessor, err := optionalIndex("accessor", p.Indices, len(d.file.Accessors))
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	key := listKey{mode: valueOr(p.Mode, modeTriangles), accessor: accessor}
	if accessor == None {
		key.vertices = vertices
	}
	list, ok := d.indexLists[key]
	if !ok {
		corners, err := d.corners(key)
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		if list.indices, err = d.expandToList(key.mode, corners); err != nil {
			return nil, err
		}
		list.highest = slices.Max(corners)
		d.indexLists[key] = list
	}
	if int64(list.highest) >= int64(vertices) {
		return nil, fmt.Errorf("index %d, but only %d vertices", list.highest, vertices)
	}
	return list.indices, nil
}

// corners returns the vertices in the order that the primitive visits them.
func (d *decoder) corners(key listKey) ([]uint32, error) {
	if key.accessor != None {
		return d.indices(key.accessor)
	}
	if err := d.spendBytes(key.vertices, 4); err != nil {
		return nil, err
	}
	corners := make([]uint32, key.vertices)
	for i := range corners {
		corners[i] = uint32(i)
	}
	return corners, nil
}

// expandToList gives each element of a strip, a fan or a loop its own indices, in the order that glTF defines.
func (d *decoder) expandToList(m mode, corners []uint32) ([]uint32, error) {
	width := [...]int{Points: 1, Lines: 2, Triangles: 3}[m.topology()]
	separate := m == modePoints || m == modeLines || m == modeTriangles
	switch {
	case m < modePoints || m > modeTriangleFan:
		return nil, fmt.Errorf("unknown mode %d", m)
	case len(corners) < width, separate && len(corners)%width != 0:
		return nil, fmt.Errorf("%d corners do not make whole %s", len(corners), [...]string{2: "lines", 3: "triangles"}[width])
	case separate:
		return corners, nil
	}
	count := len(corners) - width + 1
	if m == modeLineLoop {
		count++
	}
	if err := d.spendBytes(count, 4*width); err != nil {
		return nil, err
	}
	indices := make([]uint32, 0, width*count)
	for i := range count {
		switch m {
		case modeTriangleFan:
			indices = append(indices, corners[i+1], corners[i+2], corners[0])
		case modeTriangleStrip: // Every other triangle has its winding flipped, so that all face the same way.
			indices = append(indices, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		default:
			indices = append(indices, corners[i], corners[(i+1)%len(corners)])
		}
	}
	return indices, nil
}
