package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/space"
)

// Instances is one node that shows very many copies of a template, its instances: a forest, a crowd, a field of
// debris. Each instance has its own transform, colour and visibility, and is culled by itself. An instance
// takes about 90 bytes, and a frame costs only those that are in view or have changed.
//
// The instances are numbered from 0. A method panics if it is given a number that does not exist.
type Instances struct {
	Node
	template   *Scene         // Private, so that its indexes tell of changes. Its root has one child.
	transforms []space.Affine // In the node's space.
	colors     []Color        // Those beyond its end are white.
	states     []instanceState
	changed    []int32 // The instances that bvh is out of date about.
	bvh        instanceBVH
	collider   proxy // Its leaf among the colliders. That among the drawables is its Node's.

	renumbered struct{ from, to instanceHandle } // The instance that the latest Remove gave another number.
}

type instanceState uint8

const (
	instanceHidden instanceState = 1 << iota
	instanceDirty
	instanceGeneration // This bit and those above count how often the number was vacated, and wrap around.
)

// An instanceHandle is a generational index: it names an instance until that is removed or hidden, whatever takes
// its number afterwards.
type instanceHandle struct {
	index      int
	generation instanceState
}

func (s *Instances) handle(i int) instanceHandle {
	return instanceHandle{i, s.states[i] / instanceGeneration}
}

// resolve returns the number that an instance has now, and whether it is still there.
func (s *Instances) resolve(h instanceHandle) (i int, ok bool) {
	if h != s.handle(h.index) && h == s.renumbered.from {
		h = s.renumbered.to
	}
	return h.index, h == s.handle(h.index) && h.index < s.Len()
}

// NewInstances returns a node with no instances yet. It clones template, which is a model or any tree
// that holds some, and puts the clone at the origin with its rotation and scale. Its colliders are solid
// in every visible instance. Its lights do not shine.
func NewInstances(name string, template INode) *Instances {
	s := &Instances{}
	s.init(s, name)
	clone := s.checked(template).Clone().base()
	clone.SetLocalPosition(0, 0, 0)
	s.setTemplate(clone)
	return s
}

func (s *Instances) setTemplate(template *Node) {
	s.template = NewScene(s.name)
	s.template.Root.base().adopt(template, nil)
	s.template.drawables.owner = &s.Node
	s.template.colliders.owner = &s.Node
}

// Template returns the node's own clone of the template, or nil if the game has unparented that.
// A change to it shows in every instance.
func (s *Instances) Template() INode { return s.template.Root.base().first.outer() }

// Len returns the number of instances, hidden ones included.
func (s *Instances) Len() int { return len(s.transforms) }

// Reserve makes room for n more instances, so that adding them leaves no memory unused.
func (s *Instances) Reserve(n int) {
	s.transforms = slices.Grow(s.transforms, n)
	s.states = slices.Grow(s.states, n)
	s.changed = slices.Grow(s.changed, n)
}

// Add makes a visible white instance, with a transform in the node's own space, and returns its number.
func (s *Instances) Add(transform Matrix4) int {
	i := len(s.transforms)
	s.transforms = append(s.transforms, space.FromMatrix(transform))
	if i == len(s.states) { // Otherwise a removed instance has left its state, which may still be listed in changed.
		s.states = append(s.states, 0)
	}
	s.states[i] &^= instanceHidden
	s.markDirty(i)
	return i
}

// Remove deletes instance i, and gives its number to the last instance.
func (s *Instances) Remove(i int) {
	last := s.check(s.Len() - 1)
	s.SetInstanceVisible(i, s.InstanceVisible(last))
	moved := s.handle(last)
	s.states[last] += instanceGeneration
	if i != last {
		s.states[i] += instanceGeneration
		s.renumbered.from = moved
		s.renumbered.to = s.handle(i)
	}
	s.SetInstanceColor(i, s.InstanceColor(last))
	s.transforms[i] = s.transforms[last]
	s.transforms = s.transforms[:last]
	s.colors = s.colors[:min(len(s.colors), last)]
	s.markDirty(i)
	s.markDirty(last)
}

func (s *Instances) check(i int) int {
	if i < 0 || i >= len(s.transforms) {
		misuse("%v has no copy %d, only %d copies", s, i, len(s.transforms))
	}
	return i
}

func (s *Instances) markDirty(i int) {
	if s.states[i]&instanceDirty == 0 {
		s.states[i] |= instanceDirty
		s.changed = append(s.changed, int32(i))
		s.boundsChanged()
	}
}

// InstanceTransform returns the transform of instance i, in the node's own space.
func (s *Instances) InstanceTransform(i int) Matrix4 { return s.transforms[s.check(i)].Matrix() }

// SetInstanceTransform moves instance i.
func (s *Instances) SetInstanceTransform(i int, transform Matrix4) {
	s.transforms[s.check(i)] = space.FromMatrix(transform)
	s.markDirty(i)
}

// InstanceColor returns the colour that multiplies the template's in instance i.
func (s *Instances) InstanceColor(i int) Color {
	if s.check(i) < len(s.colors) {
		return s.colors[i]
	}
	return white()
}

// SetInstanceColor tints instance i. Colours take memory only once one is not white.
func (s *Instances) SetInstanceColor(i int, color Color) {
	if color != s.InstanceColor(i) {
		s.colors = resized(s.colors, len(s.transforms), white())
		s.colors[i] = color
	}
}

// InstanceVisible reports whether instance i is shown.
func (s *Instances) InstanceVisible(i int) bool { return s.states[s.check(i)]&instanceHidden == 0 }

// SetInstanceVisible shows or hides instance i.
func (s *Instances) SetInstanceVisible(i int, visible bool) {
	if visible != s.InstanceVisible(i) {
		s.states[i] ^= instanceHidden
		s.states[i] += instanceGeneration
		s.markDirty(i)
	}
}

func (s *Instances) nodeType() NodeType { return NodeTypeInstances }

func (s *Instances) enter(scene *Scene) {
	scene.drawables.add(&s.Node)
	scene.colliders.addProxy(&s.Node, &s.collider)
	scene.billboards.add(s)
}

func (s *Instances) leave(scene *Scene) {
	scene.drawables.remove(&s.Node)
	scene.colliders.removeProxy(&s.collider)
	scene.billboards.remove(s)
}

func (s *Instances) duplicate() kind {
	c := shallow(s)
	c.transforms = slices.Clone(s.transforms)
	c.colors = slices.Clone(s.colors)
	c.states = slices.Clone(s.states)
	c.changed = slices.Clone(s.changed)
	c.template = s.template.Clone()
	c.bvh = instanceBVH{}
	c.collider = proxy{}
	c.template.drawables.owner = &c.Node
	c.template.colliders.owner = &c.Node
	return c
}
