package gltf

import (
	"cmp"
	"fmt"

	"github.com/facet3d/facet/geom"
)

type skinJSON struct {
	named
	Joints              []int
	InverseBindMatrices *int
}

func (d *decoder) readSkins() (err error) {
	d.doc.Skins, err = convertAll("skin", d.file.Skins, d.skin)
	return err
}

func (d *decoder) skin(in skinJSON) (Skin, error) {
	skin := Skin{Joints: in.Joints}
	for _, joint := range in.Joints {
		if err := checkIndex("joint node", joint, len(d.file.Nodes)); err != nil {
			return skin, err
		}
	}
	if err := d.spendBytes(len(in.Joints), matrixBytes); err != nil {
		return skin, err
	}
	var values []float32
	if in.InverseBindMatrices != nil {
		var err error
		if values, err = d.floatsOfType(*in.InverseBindMatrices, "MAT4"); err != nil {
			return skin, fmt.Errorf("inverseBindMatrices: %w", err)
		}
		if len(values) < 16*len(in.Joints) {
			return skin, fmt.Errorf("%d inverseBindMatrices for %d joints", len(values)/16, len(in.Joints))
		}
	}
	skin.InverseBinds = make([]geom.Matrix4, len(in.Joints))
	for i := range skin.InverseBinds {
		skin.InverseBinds[i] = geom.NewMatrix4()
		if values != nil {
			skin.InverseBinds[i] = matrix4(values[16*i:])
		}
	}
	return skin, nil
}

// readInfluences fills a primitive's joints and weights.
func (d *decoder) readInfluences(p *Primitive, attributes map[string]int) error {
	joints, errJ := attributeSets(attributes, "JOINTS_", len(p.Positions), d.joints)
	weights, errW := attributeSets(attributes, "WEIGHTS_", len(p.Positions), d.vectors4)
	if err := cmp.Or(errJ, errW); err != nil {
		return err
	}
	if len(joints) != len(weights) {
		return fmt.Errorf("%d sets of JOINTS, but %d of WEIGHTS", len(joints), len(weights))
	}
	p.Joints = joints
	p.Weights = weights
	return nil
}

func (d *decoder) joints(index int) ([][4]float32, error) {
	a, err := d.accessor(index, "VEC4")
	if err != nil {
		return nil, err
	}
	a.Normalized = false
	values, err := d.floats(a)
	return reinterpret[[4]float32](values), err
}

// jointsNeeded returns the length that a skin must have for the mesh. A joint with no weight does
// not count, since exporters pad with anything.
func jointsNeeded(mesh *Mesh) (needed int, err error) {
	for _, p := range mesh.Primitives {
		for set, joints := range p.Joints {
			for _, vertex := range p.Indices {
				for k, joint := range joints[vertex] {
					switch {
					case p.Weights[set][vertex][k] <= 0:
					case joint < 0 || joint >= MaxJoints:
						return 0, fmt.Errorf("vertex %d has the joint %v", vertex, joint)
					default:
						needed = max(needed, int(joint)+1)
					}
				}
			}
		}
	}
	return needed, nil
}

// checkSkin checks that a node's skin has every joint that its mesh names.
func (d *decoder) checkSkin(node *Node) error {
	if node.Skin == None {
		return nil
	}
	if err := checkIndex("skin", node.Skin, len(d.doc.Skins)); err != nil {
		return err
	}
	if node.Mesh == None || node.Instances != nil { // Instancing leaves skins undefined.
		node.Skin = None
		return nil
	}
	have := len(d.doc.Skins[node.Skin].Joints)
	need := d.doc.Meshes[node.Mesh].SkinLength
	if have < need {
		return fmt.Errorf("its mesh uses joint %d, but skin %d has only %d", need-1, node.Skin, have)
	}
	return nil
}
