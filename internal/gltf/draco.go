package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/facet3d/facet/internal/gltf/draco"
)

type dracoJSON struct {
	BufferView *int
	Attributes map[string]int
}

// decompressDraco points a compressed primitive's attributes and indices at new accessors, which hold what its stream does. As in
// viewers, the stream decides how many vertices there are.
func (d *decoder) decompressDraco(p *primitiveJSON) error {
	in := p.Extensions.Draco
	if in == nil {
		return nil
	}
	mesh, err := d.dracoMesh(in.BufferView)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(in.Attributes)) {
		if accessor, wanted := p.Attributes[name]; wanted {
			if p.Attributes[name], err = d.addDracoAccessor(mesh, accessor, in.Attributes[name]); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	indices := d.addAccessor(accessorJSON{})
	d.indexArrays[indices] = mesh.Indices
	p.Indices, p.Mode = &indices, nil
	return nil
}

// dracoMesh decodes a view on first use.
func (d *decoder) dracoMesh(view *int) (*draco.Mesh, error) {
	stream, _, err := d.view(view)
	if err != nil {
		return nil, err
	}
	if mesh, ok := d.dracoMeshes[*view]; ok {
		return mesh, nil
	}
	// Views may overlap, so reading one is work that the budget has not yet covered.
	if err := d.spendBytes(len(stream), 1); err != nil {
		return nil, err
	}
	step := d.stage(parsed, parsed)
	mesh, err := draco.Decode(stream, func(count, size int) error { return cmp.Or(step(0), d.spendBytes(count, size)) })
	if err != nil {
		return nil, fmt.Errorf("bufferView %d: %w", *view, err)
	}
	d.dracoMeshes[*view] = mesh
	return mesh, nil
}

// addDracoAccessor adds a copy of an accessor that has one of a mesh's attributes for its contents.
func (d *decoder) addDracoAccessor(mesh *draco.Mesh, accessor, id int) (int, error) {
	a, err := d.accessor(accessor, "SCALAR", "VEC2", "VEC3", "VEC4")
	if err != nil {
		return None, err
	}
	i := slices.IndexFunc(mesh.Attributes, func(a draco.Attribute) bool { return int64(a.ID) == int64(id) })
	switch {
	case i < 0:
		return None, fmt.Errorf("the stream has no attribute %d", id)
	case mesh.Attributes[i].Components != a.width:
		return None, a.wrapError(fmt.Errorf("type %s, but the stream has %d components", a.Type, mesh.Attributes[i].Components))
	}
	a.Count, a.decompressed = mesh.Vertices, mesh.Attributes[i].Values
	a.standsFor = accessor
	return d.addAccessor(a.accessorJSON), nil
}

func (d *decoder) addAccessor(a accessorJSON) int {
	d.file.Accessors = append(d.file.Accessors, a)
	return len(d.file.Accessors) - 1
}

// dracoFloats returns what an accessor from addDracoAccessor holds.
func (d *decoder) dracoFloats(a accessor) ([]float32, error) {
	if err := d.spendBytes(len(a.decompressed), 4); err != nil {
		return nil, err
	}
	if !a.Normalized || a.ComponentType == typeFloat32 {
		return a.decompressed, nil
	}
	values := make([]float32, len(a.decompressed))
	for i, x := range a.decompressed {
		values[i] = a.ComponentType.normalize(x)
	}
	return values, nil
}
