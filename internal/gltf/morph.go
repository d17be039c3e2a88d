package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/facet3d/facet/geom"
)

// targetCount returns the number of morph targets, and so of weights.
func (m meshJSON) targetCount() (count int) {
	for _, p := range m.Primitives {
		count = max(count, len(p.Targets))
	}
	return count
}

// morphs returns a name and a default weight for each target. glTF has no place for the names, so
// every exporter puts them in the same extra.
func (m meshJSON) morphs() (names []string, weights []float32) {
	given, _ := m.extras()["targetNames"].([]any)
	for i := range m.targetCount() {
		var name string
		if i < len(given) {
			name, _ = given[i].(string)
		}
		names = append(names, cmp.Or(name, strconv.Itoa(i)))
	}
	weights = make([]float32, len(names))
	copy(weights, m.Weights)
	return names, weights
}

func (d *decoder) readTargets(p *Primitive, targets []map[string]int) error {
	for i, attributes := range targets {
		positions, errP := d.targetAttribute(attributes, "POSITION", len(p.Positions))
		normals, errN := d.targetAttribute(attributes, "NORMAL", len(p.Positions))
		if err := cmp.Or(errP, errN); err != nil {
			return wrapError("morph target", i, "", err)
		}
		p.Targets = append(p.Targets, Target{positions, normals})
	}
	return nil
}

// targetAttribute returns the deltas of one of a target's attributes, which it may lack. Callers share the slice.
func (d *decoder) targetAttribute(attributes map[string]int, name string, vertices int) (Deltas, error) {
	index, ok := attributes[name]
	if !ok {
		return nil, nil
	}
	a, err := d.accessor(index, "VEC3")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if a.Count != vertices {
		return nil, fmt.Errorf("%s: %d values, not %d", name, a.Count, vertices)
	}
	deltas, ok := d.deltaLists[index]
	if !ok {
		if deltas, err = d.deltas(a); err != nil {
			return nil, fmt.Errorf("%s: %w", name, a.wrapError(err))
		}
		d.deltaLists[index] = deltas
	}
	return deltas, nil
}

// deltas returns the elements of an accessor that are not zero, all finite. It never expands a sparse accessor.
func (d *decoder) deltas(a accessor) (Deltas, error) {
	deltas, err := d.denseDeltas(a)
	if err != nil {
		return nil, err
	}
	count := len(deltas)
	if a.Sparse != nil {
		count += min(max(a.Sparse.Count, 0), a.Count)
	}
	if err := d.spendBytes(count, deltaBytes); err != nil {
		return nil, err
	}
	if a.Sparse != nil {
		if deltas, err = d.replaceDeltas(a, append(make(Deltas, 0, count), deltas...)); err != nil {
			return nil, err
		}
	}
	for _, delta := range deltas {
		values := [...]float32{delta.Value.X, delta.Value.Y, delta.Value.Z}
		if i := slices.IndexFunc(values[:], notFinite); i >= 0 {
			return nil, fmt.Errorf("element %d holds %v", delta.Vertex, values[i])
		}
	}
	return deltas, nil
}

// A denseKey holds all that an accessor of vectors depends on, but for its sparse replacements.
type denseKey struct {
	view, offset, count int
	componentType       componentType
	normalized          bool
}

// denseDeltas returns what is not zero in an accessor's bufferView, if it has one. Callers share the slice.
func (d *decoder) denseDeltas(a accessor) (Deltas, error) {
	if a.BufferView == nil {
		return nil, nil
	}
	key := denseKey{*a.BufferView, a.ByteOffset, a.Count, a.ComponentType, a.Normalized}
	if deltas, ok := d.denseLists[key]; ok {
		return deltas, nil
	}
	a.Sparse = nil
	floats, err := readAccessor(d, a, a.readFloats)
	if err != nil {
		return nil, err
	}
	d.denseLists[key] = withoutZeros(reinterpret[geom.Vector3](floats))
	return d.denseLists[key], nil
}

func withoutZeros(values []geom.Vector3) Deltas {
	count := 0
	for _, value := range values {
		if !value.IsZero() {
			count++
		}
	}
	deltas := make(Deltas, 0, count)
	for vertex, value := range values {
		if !value.IsZero() {
			deltas = append(deltas, Delta{uint32(vertex), value})
		}
	}
	return deltas
}

// replaceDeltas applies an accessor's sparse replacements to deltas, in place.
func (d *decoder) replaceDeltas(a accessor, deltas Deltas) (Deltas, error) {
	err := d.visitSparse(a, func(vertex uint32, src []byte) {
		var value [3]float32
		a.readFloats(value[:], src)
		deltas = append(deltas, Delta{vertex, geom.NewVector3(value[0], value[1], value[2])})
	})
	// The last value given for a vertex counts, even in a file whose indices do not rise as glTF asks.
	slices.SortStableFunc(deltas, func(a, b Delta) int { return cmp.Compare(a.Vertex, b.Vertex) })
	kept := deltas[:0]
	for i, delta := range deltas {
		replaced := i+1 < len(deltas) && deltas[i+1].Vertex == delta.Vertex
		if !replaced && !delta.Value.IsZero() {
			kept = append(kept, delta)
		}
	}
	return kept, err
}

// From returns the deltas of a vertex and of those after it. It is quickest if they start at once, or nearly.
func (d Deltas) From(vertex uint32) Deltas {
	for i := range min(len(d), 2) {
		if d[i].Vertex >= vertex {
			return d[i:]
		}
	}
	i, _ := slices.BinarySearchFunc(d, vertex, func(delta Delta, vertex uint32) int { return cmp.Compare(delta.Vertex, vertex) })
	return d[i:]
}

// At returns what is added to a vertex.
func (d Deltas) At(vertex uint32) geom.Vector3 {
	if rest := d.From(vertex); len(rest) > 0 && rest[0].Vertex == vertex {
		return rest[0].Value
	}
	return geom.Vector3{}
}

// between returns the deltas of the vertices from first to last.
func (d Deltas) between(first, last uint32) Deltas {
	return d[:len(d)-len(d.From(last+1))].From(first)
}

// spendOnTargets charges the budget for the vertices that a primitive's targets move, of so many in the mesh.
func (d *decoder) spendOnTargets(p *Primitive, vertices int) error {
	if len(p.Targets) == 0 {
		return nil
	}
	first := slices.Min(p.Indices) // Primitives may share accessors, and each use a part.
	last := slices.Max(p.Indices)
	valences := flatValences(p)
	for _, target := range p.Targets {
		positions := target.Positions.between(first, last)
		moved := max(len(positions), len(target.Normals.between(first, last)))
		for i := 0; p.Flat() && i < len(positions) && moved < vertices; i++ {
			moved += 3 * valences[positions[i].Vertex]
		}
		size := min(int64(moved)*loneMorphBytes, int64(vertices)*morphBytes)
		if err := d.bytes.spend(size, 1); err != nil {
			return fmt.Errorf("%d morph targets are too many: %w", len(p.Targets), err)
		}
	}
	return nil
}

// flatValences counts the triangles at each position of a flat-shaded primitive. Each of them gets vertices of its
// own, whose normals all turn when the position moves.
func flatValences(p *Primitive) map[uint32]int {
	if !p.Flat() {
		return nil
	}
	valences := map[uint32]int{}
	for _, vertex := range p.Indices {
		valences[vertex]++
	}
	return valences
}
