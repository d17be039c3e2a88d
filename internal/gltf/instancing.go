package gltf

import (
	"cmp"
	"fmt"

	"github.com/facet3d/facet/geom"
)

// An instancingJSON is a node's EXT_mesh_gpu_instancing.
type instancingJSON struct {
	node       int
	Attributes map[string]int
}

func (d *decoder) readInstances() (err error) {
	for _, in := range d.file.Instancing {
		node := &d.file.Nodes[in.node]
		if node.Mesh == None {
			continue
		}
		if node.Instances, err = d.instances(in.Attributes); err != nil {
			return wrapError("node", in.node, node.Name, fmt.Errorf("instances: %w", err))
		}
	}
	return nil
}

func (d *decoder) instances(attributes map[string]int) ([]geom.Matrix4, error) {
	count, err := d.instanceCount(attributes)
	if count == 0 {
		return nil, err
	}
	if err := d.spendBytes(count, matrixBytes); err != nil {
		return nil, err
	}
	translations, errT := attribute(attributes, "TRANSLATION", count, d.vectors3)
	rotations, errR := attribute(attributes, "ROTATION", count, d.vectors4)
	scales, errS := attribute(attributes, "SCALE", count, d.vectors3)
	if err := cmp.Or(errT, errR, errS); err != nil {
		return nil, err
	}
	matrices := make([]geom.Matrix4, count)
	for i := range matrices {
		r := elementOr(rotations, i, [4]float32{3: 1})
		s := elementOr(scales, i, geom.NewVector3(1, 1, 1))
		x, y, z := geom.Quaternion{X: r[0], Y: r[1], Z: r[2], W: r[3]}.Unit().Axes()
		matrices[i] = geom.NewMatrix4FromAxes(x.Scale(s.X), y.Scale(s.Y), z.Scale(s.Z), elementOr(translations, i, geom.Vector3{}))
	}
	return matrices, nil
}

// instanceCount returns the length of the first attribute that transforms instances, or zero.
func (d *decoder) instanceCount(attributes map[string]int) (int, error) {
	for _, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		if index, ok := attributes[name]; ok {
			a, err := d.accessor(index, "VEC3", "VEC4")
			if err != nil {
				return 0, fmt.Errorf("%s: %w", name, err)
			}
			return a.Count, nil
		}
	}
	return 0, nil
}

// elementOr returns an element of an optional attribute, or its default.
func elementOr[T any](values []T, i int, fallback T) T {
	if values == nil {
		return fallback
	}
	return values[i]
}
