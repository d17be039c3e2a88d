package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A collector turns the nodes that a camera sees into the pipeline's flat slices.
type collector struct {
	frame   pipeline.Frame
	scene   *Scene
	mask    RenderMask // Set before begin, as viewer is.
	viewer  viewer
	frustum space.Frustum // In the world.
	slots   []int32       // A stack of the lists being gone through.
	within  placement     // The copy whose template is being collected, if any.

	// These are set before begin too.
	casting  bool // It collects for a shadow map.
	affine   bool
	backend  Backend
	maxLamps int // Or 0 for any number.
	sectors  sectorView

	world    *World
	lights   *pipeline.Lights // Those being gathered: the frame's, or those of one of its groups.
	group    int              // Which.
	groups   map[*LightGroup]int
	shadowed []shadowRequest

	surfaces    map[surfaceKey]surfaceRun
	lastKey     surfaceKey // Neighbours mostly share a surface, and this saves them the map.
	lastRun     surfaceRun
	finishes    map[pipeline.MaterialParams]*pipeline.MaterialParams
	finishStore []pipeline.MaterialParams
	changed     Material

	plain      *Material // These stand in for nil.
	plainWorld *World
}

// A placement says where and how something is drawn.
type placement struct {
	world  space.Affine
	tint   Color
	id     uint32
	order  drawOrder
	copied bool   // It is a copy in an Instances node.
	copy   uint64 // Tells that copy from the others.
}

// placementOf returns a node's own placement, or its placement in the copy being collected.
func (c *collector) placementOf(n *Node, world *space.Affine, tint Color) placement {
	p := placement{world: *world, tint: tint, id: n.serial, order: cmp.Or(n.order, c.within.order)}
	if c.within.copied {
		p.world.Concat(world, &c.within.world)
		p.tint = tint.Mult(c.within.tint)
		p.id = c.within.id
	}
	return p
}

// begin starts a render of scene, and gathers its lights.
func (c *collector) begin(scene *Scene, projection pipeline.Projection, eye space.Affine) {
	if c.surfaces == nil {
		c.surfaces = map[surfaceKey]surfaceRun{}
		c.groups = map[*LightGroup]int{}
		c.finishes = map[pipeline.MaterialParams]*pipeline.MaterialParams{}
		c.plain = NewMaterial("")
		c.plainWorld = NewWorld("")
	}
	c.scene = scene
	c.world = cmp.Or(scene.World, c.plainWorld)
	c.frame.Projection = projection
	c.frame.Eye = eye
	seen := projection.Frustum()
	c.frustum = seen.Transformed(&eye)
	if !c.casting {
		c.frame.Fog = c.world.fog(&projection)
		c.gatherLights()
	}
}

// end lets go of everything in the scene, so that the camera keeps none of it alive.
func (c *collector) end() {
	c.forgetSurfaces()
	clear(c.groups)
	clear(c.finishes)
	c.frame.Items = emptied(c.frame.Items)
	c.frame.Surfaces = emptied(c.frame.Surfaces)
	c.finishStore = emptied(c.finishStore)
	c.shadowed = emptied(c.shadowed)
	c.frame.Groups = c.frame.Groups[:0]
	c.frame.Shadows = nil
	c.scene = nil
	c.world = nil
	c.sectors = sectorView{}
	c.changed = Material{}
}

// emptied returns a slice with nothing in it, or left behind in its memory.
func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// addScene adds what is in view of the scene, or of a subtree if root is not nil.
func (c *collector) addScene(root *Node) {
	if root != nil {
		c.addTree(root)
	} else {
		c.addVisible(&c.scene.drawables)
	}
}

func (c *collector) add(n *Node) {
	if !n.hidden && n.mask&c.mask != 0 {
		n.kind.collect(c)
	}
}

func (c *collector) addVisible(x *spatialIndex) {
	c.slots = x.appendInFrustum(c.slots[:0], &c.frustum)
	if c.sectors.sectors != nil {
		c.slots = slices.DeleteFunc(c.slots, func(slot int32) bool { return c.sectors.hides(x.nodes[slot]) })
	}
	if x == &c.scene.localLights && c.maxLamps > 0 {
		c.keepNearestLamps()
	}
	slots := c.slots
	for i, slot := range slots {
		x.nodes[slots[min(i+lookAhead, len(slots)-1)]].prefetch()
		c.add(x.nodes[slot])
	}
}

// addModel adds the parts of a model's mesh, in some pose or at rest.
func (c *collector) addModel(m *Model, p *placement, pose *pipeline.Deformation) {
	for _, part := range m.mesh.prepared().parts {
		key := surfaceKey{material: cmp.Or(part.Material, c.plain), group: m.LightGroup, shadeless: m.Shadeless}
		if !key.material.Visible {
			continue
		}
		if m.overrides != nil {
			key.override = cmp.Or(m.findOverride(part.Material), m.findOverride(nil))
		}
		material := c.overridden(key)
		color := material.Color.Mult(p.tint)
		key.fading = material.fades(color)

		for run := c.surfacesFor(key, material); run.first < run.end; run.first++ {
			c.frame.Items = append(c.frame.Items, pipeline.Item{})
			item := &c.frame.Items[len(c.frame.Items)-1]
			item.Geometry = part.geometry
			item.Deformation = pose
			item.World = p.world
			item.ID = p.id
			item.Order = p.order.key()
			item.Color = [4]float32{color.R, color.G, color.B, color.A}
			item.Surface = run.first
			if c.frame.Surfaces[run.first].Uncolored {
				item.Color = [4]float32{1, 1, 1, color.A}
			}
			if material.BillboardMode != BillboardModeNone {
				c.viewer.face(&item.World, material.BillboardMode, m.scale)
			}
		}
	}
}

// overridden returns a key's material with its override applied, until the next call.
func (c *collector) overridden(key surfaceKey) *Material {
	if key.override == nil {
		return key.material
	}
	c.changed = *key.material
	key.override.applyTo(&c.changed)
	return &c.changed
}
