package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A meshRig is how a mesh can be deformed. It never changes, so clones of the mesh share it.
type meshRig struct {
	influences []pipeline.Influences // Joint 0 is none, and joint i+1 the i-th of a skin.
	joints     int                   // The length of a list that has them all.
	morphs     []pipeline.Morph
	names      []string
	weights    []float32 // The defaults.
}

// A deformer is the pose of a model whose mesh has a rig, or that has a skin or a vertex function.
type deformer struct {
	pipeline.Deformation // In the space of frame.
	frame                space.Affine
	skin                 []joint
	function             VertexFunction // Or nil.
	drawn                renderStamp    // When that last ran.
}

// A joint ties a model to a bone.
type joint struct {
	bone        *Node         // Nil if the file left it out of the scene.
	inverseBind *space.Affine // From the mesh's space to the bone's. It never changes.
	slot        int           // Its place among the bone's followers, while the model is in a scene.
}

// A follower is a joint as its bone knows it.
type follower struct {
	model *Model
	joint int
}

// IsBone reports whether the node was loaded as a joint of a skin. In every other way a bone is an
// ordinary node.
func (n *Node) IsBone() bool { return n.bone }

// Bones returns the nodes that move a skinned model's vertices, or nil if it has no skin. Such a
// model goes where its bones go, whatever its own transform.
func (m *Model) Bones() (bones []INode) {
	for _, j := range m.skin() {
		if j.bone != nil {
			bones = append(bones, j.bone.self)
		}
	}
	return bones
}

func (m *Model) skin() []joint {
	if m.deformer == nil {
		return nil
	}
	return m.deformer.skin
}

// MorphTargets returns the names of the mesh's morph targets, which are Blender's shape keys. One
// that the file does not name has its number for a name.
func (m *Mesh) MorphTargets() []string {
	if m.rig == nil {
		return nil
	}
	return slices.Clone(m.rig.names)
}

// MorphWeight returns how far the model has taken on a morph target, or 0 if it has no such target.
func (m *Model) MorphWeight(target string) float32 {
	if i := m.findMorph(target); i >= 0 {
		return m.deformer.Weights[i]
	}
	return 0
}

// SetMorphWeight sets how far this model alone takes on a morph target: 0 is not at all and 1 fully.
// It panics if the mesh has no such target.
func (m *Model) SetMorphWeight(target string, weight float32) {
	i := m.findMorph(target)
	if i < 0 {
		misuse("model %q has no morph target %q", m.name, target)
	}
	m.deformer.Weights[i] = weight
	m.boundsChanged()
}

func (m *Model) findMorph(target string) int {
	if !m.deforms() {
		return -1
	}
	return slices.Index(m.mesh.rig.names, target)
}

// morphWeights returns the model's own weights. Whoever changes them calls boundsChanged.
func (m *Model) morphWeights() []float32 {
	if m.deformer == nil {
		return nil
	}
	return m.deformer.Weights
}

func (m *Model) deforms() bool { return m.mesh != nil && m.mesh.rig != nil }

// fitDeformer suits the model's pose to a new mesh.
func (m *Model) fitDeformer() {
	if old := m.deformer; old != nil && (old.skin != nil || old.function != nil) {
		m.deformer = &deformer{Deformation: pipeline.Deformation{Reach: old.Reach}, skin: old.skin, function: old.function}
	} else if m.deformer = nil; m.deforms() {
		m.deformer = &deformer{}
	}
	if m.deforms() {
		m.deformer.Weights = slices.Clone(m.mesh.rig.weights)
	}
}

func (d *deformer) clone() *deformer {
	if d == nil {
		return nil
	}
	clone := shallow(d)
	clone.Weights = slices.Clone(d.Weights)
	clone.Joints = slices.Clone(d.Joints)
	clone.skin = slices.Clone(d.skin)
	clone.Offsets = slices.Clone(d.Offsets)
	clone.Normals = slices.Clone(d.Normals)
	return clone
}

// pose brings the deformation up to date with the bones, and returns it. The model must be posed.
//
// The joints are taken relative to the model, which cancels out when it is drawn. That keeps their
// numbers small, and lets a billboard turn the whole figure about the model's origin.
func (m *Model) pose() *deformer {
	d := m.deformer
	envelope := &m.mesh.prepared().poseBounds
	d.frame = *m.worldTransform()
	d.Mirrors = false
	if !m.deforms() {
		d.Bounds = space.Pad(m.mesh.prepared().bounds, d.Reach)
		return d
	}
	if d.skin != nil && len(envelope.Joints) > 0 {
		d.placeJoints(envelope.Joints, m.mesh.rig.joints)
	}
	d.Bounds = envelope.Bounds(&d.Deformation)
	return d
}

// placeJoints fills in the used ones of so many joints.
func (d *deformer) placeJoints(used []int32, count int) {
	toModel, invertible := d.frame.Inverse()
	if !invertible {
		d.frame = space.Identity()
	}
	d.Joints = slices.Grow(d.Joints[:0], count)[:count]
	for _, i := range used {
		if i == 0 || int(i) > len(d.skin) || d.skin[i-1].bone == nil {
			d.Joints[i] = space.Identity()
			continue
		}
		d.Joints[i].Concat(d.skin[i-1].inverseBind, d.skin[i-1].bone.worldTransform())
		d.Joints[i].Concat(&d.Joints[i], &toModel)
	}
	d.Mirrors = d.Joints[used[len(used)-1]].Determinant() < 0
}

// followBones has the bones report their moves to the scene's index, as the model does its own.
func (m *Model) followBones() {
	for i := range m.skin() {
		if j := &m.deformer.skin[i]; j.bone != nil {
			a := j.bone.ensureCold()
			j.slot = len(a.followers)
			a.followers = append(a.followers, follower{m, i})
			j.bone.followed = true
		}
	}
}

func (m *Model) unfollowBones() {
	for i := range m.skin() {
		if j := &m.deformer.skin[i]; j.bone != nil {
			a := j.bone.cold
			last := a.followers[len(a.followers)-1]
			a.followers[j.slot] = last
			last.model.deformer.skin[last.joint].slot = j.slot
			a.followers = slices.Delete(a.followers, len(a.followers)-1, len(a.followers))
		}
	}
}

func (m *Model) relink(to remap) {
	if m.scene != nil {
		m.unfollowBones()
		defer m.followBones()
	}
	for i := range m.skin() {
		j := &m.deformer.skin[i]
		j.bone = to.of(j.bone)
	}
	m.boundsChanged()
}
