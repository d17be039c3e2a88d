package harvest

import (
	"slices"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
)

// A Template is one sort of harvest node. Its Name, Node and Stump are read when a group first gets a
// node of it, and the rest at every hit.
type Template struct {
	Name string

	// Node is what stands there: any tree of models, render groups and colliders. As for
	// [facet.NewInstances], its own position is dropped and its rotation and scale are kept.
	Node facet.INode

	Stump facet.INode // What stands there once it is destroyed, or nil for nothing.

	HitPoints int      // The damage that destroys it. Any does if this is 0.
	Tools     []string // The names of the tools that work on it. If there are none, all do.
	Drops     []Drop   // What whoever destroys it is awarded.
}

// A Drop is an amount of a resource, from Min to Max. If Max is less than Min, it is Min.
type Drop struct {
	Resource string
	Min, Max int
}

// A Tool is something that players hit nodes with.
type Tool struct {
	Name     string
	Damage   int
	Reach    float32 // From the player's capsule to the node's colliders, in world units. It may be +Inf.
	Cooldown float32 // The seconds after a hit before the player's next.
}

// A stand is a group's nodes of one template.
type stand struct {
	template *Template
	name     string
	standing *facet.Instances
	members  []uint32 // The group's number for each copy. They rise.

	stumps  *facet.Instances // Or nil.
	stumpOf map[int]int      // The stump of each copy that has one.
	spare   []int            // Stumps that are hidden.

	// gauge is a scene that holds one more copy, which stands in for any other when that is measured.
	gauge   *facet.Scene
	standIn *facet.Instances
}

func newStand(t *Template, root *facet.Node) *stand {
	if t == nil || t.Node == nil {
		misuse("a template needs a node")
	}
	s := &stand{template: t, name: t.Name, standing: facet.NewInstances(t.Name, t.Node)}
	root.AddChildren(s.standing)
	if t.Stump != nil {
		s.stumps = facet.NewInstances(t.Name+" stumps", t.Stump)
		s.stumpOf = map[int]int{}
		root.AddChildren(s.stumps)
	}
	return s
}

// show makes a copy stand or not.
func (s *stand) show(instance int, active bool) {
	s.standing.SetInstanceVisible(instance, active)
	switch last := len(s.spare) - 1; {
	case s.stumps == nil:
	case active:
		s.stumps.SetInstanceVisible(s.stumpOf[instance], false)
		s.spare = append(s.spare, s.stumpOf[instance])
		delete(s.stumpOf, instance)
	case last < 0:
		s.stumpOf[instance] = s.stumps.Add(s.standing.InstanceTransform(instance))
	default:
		s.stumpOf[instance] = s.spare[last]
		s.spare = s.spare[:last]
		s.stumps.SetInstanceTransform(s.stumpOf[instance], s.standing.InstanceTransform(instance))
		s.stumps.SetInstanceVisible(s.stumpOf[instance], true)
	}
}

// within reports whether a copy, standing or not, would come within a distance of a player.
func (s *stand) within(instance int, p *Player, distance float32, scratch *[]facet.Collision) bool {
	if s.gauge == nil {
		s.makeGauge()
	}
	s.standIn.SetInstanceTransform(0, s.standing.InstanceTransform(instance).Mult(s.standing.Transform()))
	distance = min(distance, 1e12) // A shape with no end would touch nothing.
	centre := p.Feet.Add(facet.Vector3{Y: max(p.Height/2, p.Radius)})
	radius := max(p.Radius+distance, 1e-4)
	*scratch = s.gauge.AppendCapsuleOverlaps((*scratch)[:0], centre, p.Height+2*distance, radius, nil)
	return len(*scratch) > 0
}

// makeGauge measures a template by its colliders. A mesh collider is hollow, so its box stands for it, as
// that of the models does if there are no colliders at all.
func (s *stand) makeGauge() {
	shape := facet.NewNode("")
	shape.AddChildren(s.standing.Template().Clone())
	parts := shape.SearchTree()
	solid := !parts.ByType(facet.NodeTypeBoundingObject).Empty()
	for _, n := range parts.INodes() {
		var mesh *facet.Mesh
		if triangles, ok := n.(*facet.BoundingTriangles); ok {
			mesh = triangles.Mesh()
		} else if model, ok := n.(*facet.Model); ok && !solid {
			mesh = model.Mesh()
		}
		if mesh != nil && !mesh.Dimensions().IsEmpty() {
			n.AddChildren(boxAround(mesh.Dimensions()))
		}
	}
	s.gauge = facet.NewScene("")
	s.standIn = facet.NewInstances("", shape)
	s.standIn.Add(facet.NewMatrix4())
	s.gauge.Root.AddChildren(s.standIn)
}

func boxAround(box geom.Box) facet.INode {
	size := box.Size()
	collider := facet.NewBoundingAABB("", size.X, size.Y, size.Z)
	collider.SetLocalPositionVec(box.Center())
	return collider
}

func (t *Template) yieldsTo(tool string) bool {
	return len(t.Tools) == 0 || slices.Contains(t.Tools, tool)
}
