package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/facet3d/facet/geom"
)

type nodeJSON struct {
	named
	extended
	Children                             []int
	Translation, Rotation, Scale, Matrix []float32
	Weights                              []float32
	Mesh, Camera, Skin                   *int
	Extensions                           extensible[struct {
		Visibility struct{ Visible *bool } `json:"KHR_node_visibility"`
		Punctual   struct{ Light *int }    `json:"KHR_lights_punctual"`
		Instancing *instancingJSON         `json:"EXT_mesh_gpu_instancing"`
	}]
}

// parseNodes converts each node as it is read. Nodes are the one list that runs to tens of
// thousands, so they all pass through a single nodeJSON and share its memory.
func (f *fileJSON) parseNodes(in *parser, allowed *budget) error {
	var scratch nodeJSON
	return parseElements(in, "node", func(i int) error {
		if int64(len(f.Nodes)) >= allowed.limit {
			return wrapError("node", i, "", allowed.exceeded())
		}
		scratch.reset()
		if err := in.Decode(&scratch); err != nil {
			return wrapError("node", i, scratch.Name, explain(err))
		}
		node, err := scratch.node()
		if err != nil {
			return wrapError("node", i, scratch.Name, err)
		}
		if instancing := scratch.Extensions.Known.Instancing; instancing != nil {
			instancing.node = len(f.Nodes)
			f.Instancing = append(f.Instancing, instancing)
		}
		if len(f.Nodes) == cap(f.Nodes) { // Alone, append grows by a quarter and so copies each node five times.
			f.Nodes = slices.Grow(f.Nodes, len(f.Nodes))
		}
		f.Nodes = append(f.Nodes, node)
		return nil
	})
}

func (in *nodeJSON) reset() {
	*in = nodeJSON{Translation: in.Translation[:0], Rotation: in.Rotation[:0], Scale: in.Scale[:0], Matrix: in.Matrix[:0]}
}

func (in *nodeJSON) node() (Node, error) {
	node := Node{Name: in.Name, Children: in.Children, Weights: in.Weights, Extras: in.extras(), Extensions: in.Extensions.Raw}
	node.Hidden = !valueOr(in.Extensions.Known.Visibility.Visible, true)
	// The lists that these point into may come later in the file, so checkAttachments checks them afterwards.
	err := cmp.Or(
		attach(&node.Mesh, "mesh", in.Mesh),
		attach(&node.Skin, "skin", in.Skin),
		attach(&node.Camera, "camera", in.Camera),
		attach(&node.Light, "light", in.Extensions.Known.Punctual.Light),
	)
	if err != nil {
		return node, err
	}
	if len(in.Matrix) > 0 {
		err = in.decomposeMatrix(&node)
	} else {
		err = in.copyTRS(&node)
	}
	return node, err
}

func attach(dst *int, kind string, index *int) error {
	if index != nil && *index < 0 {
		return fmt.Errorf("%s %d does not exist", kind, *index)
	}
	*dst = valueOr(index, None)
	return nil
}

func (in *nodeJSON) copyTRS(node *Node) error {
	t := [3]float32{0, 0, 0}
	r := [4]float32{0, 0, 0, 1}
	s := [3]float32{1, 1, 1}
	err := cmp.Or(
		fill(t[:], "translation", in.Translation),
		fill(r[:], "rotation", in.Rotation),
		fill(s[:], "scale", in.Scale),
	)
	node.Translation = vector3(t[:])
	node.Rotation, node.Scale = splitRotation(geom.Quaternion{X: r[0], Y: r[1], Z: r[2], W: r[3]}, vector3(s[:]))
	if err == nil && !node.Scale.IsFinite() {
		return errors.New("its rotation is far from a unit quaternion")
	}
	return err
}

// splitRotation returns a unit rotation, and the scale that goes with it. Viewers put a quaternion
// into the formula for a matrix as it stands, so one whose length is off by more than rounding also
// scales the model, and that is how its author saw it.
func splitRotation(q geom.Quaternion, scale geom.Vector3) (geom.Quaternion, geom.Vector3) {
	const rounding = 1e-3
	if excess := q.Dot(q) - 1; max(excess, -excess) <= rounding {
		return q.Unit(), scale
	}
	x, y, z := q.Axes()
	matrix := geom.NewMatrix4FromAxes(x, y, z, geom.Vector3{})
	_, stretch, _ := matrix.Decompose()
	return matrix.ToQuaternion(), scale.Mult(stretch)
}

func (in *nodeJSON) decomposeMatrix(node *Node) error {
	var m [16]float32
	if err := fill(m[:], "matrix", in.Matrix); err != nil {
		return err
	}
	matrix := matrix4(m[:])
	node.Translation, node.Scale, _ = matrix.Decompose()
	node.Rotation = matrix.ToQuaternion()
	if !node.Scale.IsFinite() {
		return errors.New("the scale of its matrix overflows")
	}
	return nil
}

func matrix4(m []float32) geom.Matrix4 {
	return geom.NewMatrix4FromAxes(vector3(m[0:]), vector3(m[4:]), vector3(m[8:]), vector3(m[12:]))
}

func vector3(v []float32) geom.Vector3 { return geom.Vector3{X: v[0], Y: v[1], Z: v[2]} }

// checkAttachments checks that a node's mesh, camera, light and skin exist.
func (d *decoder) checkAttachments(node *Node) error {
	check := func(kind string, index, length int) error {
		if index == None {
			return nil
		}
		return checkIndex(kind, index, length)
	}
	err := cmp.Or(
		check("mesh", node.Mesh, len(d.file.Meshes)),
		check("camera", node.Camera, len(d.file.Cameras)),
		check("light", node.Light, len(d.file.Lights)),
	)
	if err != nil {
		return err
	}
	return d.checkSkin(node)
}
