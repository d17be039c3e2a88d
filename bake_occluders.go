package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// occluders are the drawn triangles that a bake's rays can hit. They are found through the index that
// cameras use, so baking one model costs nothing for the far side of a level.
type occluders struct {
	scene  *Scene
	baked  *Node
	span   float32 // Further than any two of them are apart.
	prober prober
	ray    cast
}

// newOccluders takes the model's scene or, if it has none or others are given, copies of just those.
func newOccluders(m *Model, others []*Model) *occluders {
	o := &occluders{scene: m.scene, baked: &m.Node}
	if m.scene == nil || others != nil {
		o.scene = NewScene("")
		for _, model := range append(slices.Clip(others), m) {
			twin := NewModel("", model.mesh)
			twin.Color = model.Color
			twin.overrides = model.overrides
			twin.SetWorldTransform(model.Transform())
			o.scene.Root.AddChildren(twin)
		}
	}
	o.scene.drawables.update()
	o.span = min(o.scene.drawables.tree.Bounds().Union(m.TightBounds()).Size().Magnitude()+1, 1e18)
	return o
}

// block reports whether anything lies on a segment.
func (o *occluders) block(from, move Vector3) bool {
	o.ray = rayCast(from, from.Add(move))
	way := o.ray.corridor()
	world := space.Identity()
	return !way.box.IsEmpty() && o.inScene(o.scene, way, &world)
}

// inScene takes a corridor in the scene's own space, and the transform from that to the world's.
func (o *occluders) inScene(scene *Scene, way corridor, world *space.Affine) bool {
	p := &o.prober
	first := len(p.ids)
	defer func() { p.ids = p.ids[:first] }()
	p.ids = append(way.appendIn(p.ids, &scene.drawables.tree), scene.drawables.unbounded...)
	return slices.ContainsFunc(p.ids[first:], func(slot int32) bool { return o.inNode(scene.drawables.nodes[slot], way, world) })
}

func (o *occluders) inNode(n *Node, way corridor, outer *space.Affine) bool {
	if n.hidden || n.mask&RenderMaskShadowCast == 0 {
		return false
	}
	world := *n.worldTransform()
	world.Concat(&world, outer)
	switch k := n.kind.(type) {
	case *Model:
		return k.mesh != nil && o.inMesh(k, &solid{triangles: k.mesh.triangleTree(), world: world})
	case *Instances:
		return o.inCopies(k, way, world)
	case *RenderGroup:
		level, rest := o.membersOf(k)
		blocks := func(member *Node) bool { return o.inNode(member, way, outer) }
		return slices.ContainsFunc(level, blocks) || slices.ContainsFunc(rest, blocks)
	}
	return false
}

// membersOf returns the nodes of one of a group's levels, and those of none. It is the level that holds
// the baked model, which the others are never drawn with, or else the finest.
func (o *occluders) membersOf(g *RenderGroup) (level, rest []*Node) {
	nodes := g.drawn.nodes
	ends := g.drawn.ends
	if len(ends) == 0 {
		return nil, nodes
	}
	level = nodes[:ends[0]]
	if i := slices.IndexFunc(g.levels, func(l detailLevel) bool { return l.root == o.baked || o.baked.IsDescendantOf(l.root) }); i > 0 {
		level = nodes[ends[i-1]:ends[i]]
	}
	return level, nodes[ends[len(ends)-1]:]
}

func (o *occluders) inCopies(s *Instances, way corridor, world space.Affine) bool {
	way, ok := way.within(s.worldTransform())
	return ok && slices.ContainsFunc(way.appendIn(nil, &s.bvh.tree), func(i int32) bool {
		place := s.transforms[i]
		inner, ok := way.within(&place)
		place.Concat(&place, &world)
		return ok && o.inScene(s.template, inner, &place)
	})
}

func (o *occluders) inMesh(model *Model, s *solid) (blocked bool) {
	o.prober.eachPiece(s, o.ray.corridor(), func(piece collide.Shape, triangle int) {
		if _, hit := piece.Ray(o.ray.from, o.ray.move); hit && !blocked {
			blocked = model.blocksLight(s.triangles.material(triangle))
		}
	})
	return blocked
}

// blocksLight reports whether the model draws its parts of a material, which may be nil, without blending.
func (m *Model) blocksLight(material *Material) bool {
	look := Material{Color: white(), Visible: true}
	if material != nil {
		look = *material
	}
	if override := cmp.Or(m.findOverride(material), m.findOverride(nil)); override != nil {
		override.applyTo(&look)
	}
	return look.Visible && look.surface(look.fades(look.Color.Mult(m.Color))).Pass != pipeline.Blended
}
