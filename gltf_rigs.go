package facet

import (
	"cmp"
	"log/slog"
	"slices"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// newRig returns an empty rig for a mesh that has joints or morph targets, and otherwise nil.
func newRig(source *gltf.Mesh) *meshRig {
	if source.MorphNames == nil && !slices.ContainsFunc(source.Primitives, func(p gltf.Primitive) bool { return p.Joints != nil }) {
		return nil
	}
	return &meshRig{joints: 1, morphs: make([]pipeline.Morph, len(source.MorphNames)), names: source.MorphNames, weights: source.Weights}
}

// addPrimitive rigs the vertices from first on, which are the chosen ones of a primitive.
func (r *meshRig) addPrimitive(p *gltf.Primitive, first int, chosen []uint32) {
	if p.Joints != nil {
		for len(r.influences) < first {
			r.influences = append(r.influences, pipeline.Influences{{Weight: 1}})
		}
		for _, vertex := range chosen {
			r.addInfluences(p, vertex)
		}
	}
	for i, target := range p.Targets {
		m := &r.morphs[i]
		if target.Positions != nil {
			m.Positions = appendChosen(resized(m.Positions, first, Vector3{}), target.Positions, chosen)
		}
		switch {
		case p.Flat() && target.Positions != nil:
			m.Normals = appendFlatShifts(resized(m.Normals, first, Vector3{}), p, target.Positions)
		case p.Normals != nil && target.Normals != nil:
			m.Normals = appendChosen(resized(m.Normals, first, Vector3{}), target.Normals, chosen)
		}
	}
}

// addInfluences keeps a vertex's heaviest joints, and makes their weights sum to 1.
func (r *meshRig) addInfluences(p *gltf.Primitive, vertex uint32) {
	all := make([]pipeline.Influence, 0, 2*pipeline.MaxInfluences)
	for set, joints := range p.Joints {
		for k, weight := range p.Weights[set][vertex] {
			if joint := joints[vertex][k]; weight > 0 && 0 <= joint && joint < gltf.MaxJoints {
				all = append(all, pipeline.Influence{Joint: int32(joint) + 1, Weight: weight})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pipeline.Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	kept := pipeline.Influences{{Weight: 1}}
	total := 0.0
	copy(kept[:], all)
	for _, influence := range kept {
		total = total + float64(influence.Weight)
		r.joints = max(r.joints, int(influence.Joint)+1)
	}
	for i := range kept {
		kept[i].Weight = float32(float64(kept[i].Weight) / total)
	}
	r.influences = append(r.influences, kept)
}

// appendFlatShifts appends what turns the flat normal of each corner into that of the morphed triangle.
func appendFlatShifts(dst []Vector3, p *gltf.Primitive, shifts []Vector3) []Vector3 {
	for t := range slices.Chunk(p.Indices, 3) {
		a := p.Positions[t[0]]
		b := p.Positions[t[1]]
		c := p.Positions[t[2]]
		shift := faceNormal(a.Add(shifts[t[0]]), b.Add(shifts[t[1]]), c.Add(shifts[t[2]])).Unit().Sub(faceNormal(a, b, c).Unit())
		dst = append(dst, shift, shift, shift)
	}
	return dst
}

// bindSkins ties the skinned models of a tree that has just been built to its bones.
func (l *loader) bindSkins(root *Node) {
	if len(l.Skins) == 0 {
		return
	}
	built := map[int]*Node{}
	for n := range root.subtree {
		if n != root && n.library != nil {
			built[int(n.source)] = n
		}
	}
	for number, n := range built {
		if model, ok := n.kind.(*Model); ok && l.Nodes[number].Skin != gltf.None {
			l.bindSkin(model, &l.Skins[l.Nodes[number].Skin], built)
		}
	}
}

func (l *loader) bindSkin(m *Model, source *gltf.Skin, built map[int]*Node) {
	if !m.deforms() {
		return
	}
	binds := make([]space.Affine, len(source.Joints))
	whole := true
	for i, number := range source.Joints {
		binds[i] = space.FromMatrix(source.InverseBinds[i])
		bone := built[number]
		if bone != nil {
			bone.bone = true
			bone.linkedTo = true
		}
		m.deformer.skin = append(m.deformer.skin, joint{bone: bone, inverseBind: &binds[i]})
		whole = whole && bone != nil
	}
	if !whole {
		warn("some of a model's bones are not in its scene, so their vertices stay at rest", l.file, slog.String("node", m.name))
	}
}
