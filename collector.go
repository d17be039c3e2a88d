package facet

import (
	"cmp"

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

	surfaces    map[surfaceKey]int32
	lastKey     surfaceKey // Neighbours mostly share a surface, and this saves them the map.
	lastSurface int32
	plain       *Material // Stands in for nil.
	changed     Material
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
		p.world.Chain(&p.world, &c.within.world)
		p.tint, p.id = tint.Mult(c.within.tint), c.within.id
	}
	return p
}

// A surfaceKey is everything that decides an item's surface.
type surfaceKey struct {
	material          *Material
	override          *MaterialOverride // Or nil.
	fading, shadeless bool
}

// begin starts a render of scene, and gathers its lights.
func (c *collector) begin(scene *Scene, lens pipeline.Lens, eye space.Affine) {
	if c.surfaces == nil {
		c.surfaces, c.plain = map[surfaceKey]int32{}, NewMaterial("")
	}
	c.scene, c.frame.Lens, c.frame.Eye = scene, lens, eye
	seen := lens.Frustum()
	c.frustum = seen.Placed(&eye)

	lights := &c.frame.Lights
	*lights = pipeline.Lights{Suns: lights.Suns[:0], Lamps: lights.Lamps[:0]}
	if len(scene.globalLights)+scene.lamps.len() == 0 {
		c.addStudioLight()
	}
	for _, n := range scene.globalLights {
		c.add(n)
	}
	c.addVisible(&scene.lamps)
}

// end lets go of everything in the scene, so that the camera keeps none of it alive.
func (c *collector) end() {
	clear(c.surfaces)
	clear(c.frame.Items)
	clear(c.frame.Surfaces)
	c.frame.Items, c.frame.Surfaces = c.frame.Items[:0], c.frame.Surfaces[:0]
	c.scene, c.lastKey, c.changed = nil, surfaceKey{}, Material{}
}

func (c *collector) add(n *Node) {
	if !n.hidden && n.mask&c.mask != 0 {
		n.kind.collect(c)
	}
}

func (c *collector) addVisible(x *index) {
	c.slots = x.appendVisible(c.slots[:0], &c.frustum)
	for _, slot := range c.slots {
		c.add(x.nodes[slot])
	}
}

// addModel adds the parts of a model's mesh, in some pose or at rest.
func (c *collector) addModel(m *Model, p *placement, pose *pipeline.Deformation) {
	for _, part := range m.mesh.prepared().parts {
		key := surfaceKey{material: cmp.Or(part.Material, c.plain), shadeless: m.Shadeless}
		if !key.material.Visible {
			continue
		}
		if m.overrides != nil {
			key.override = cmp.Or(m.findOverride(part.Material), m.findOverride(nil))
		}
		material := c.overridden(key)
		color := material.Color.Mult(p.tint)
		key.fading = material.fades(color)

		c.frame.Items = append(c.frame.Items, pipeline.Item{})
		item := &c.frame.Items[len(c.frame.Items)-1]
		item.Geometry, item.Deformation, item.World, item.ID = part.geometry, pose, p.world, p.id
		item.Color, item.Surface = [4]float32{color.R, color.G, color.B, color.A}, c.surface(key, material)
		if material.BillboardMode != BillboardModeNone {
			c.viewer.face(&item.World, material.BillboardMode, m.scale)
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

// surface returns the number of a surface in the frame, adding it on first use.
func (c *collector) surface(key surfaceKey, material *Material) int32 {
	if key == c.lastKey {
		return c.lastSurface
	}
	number, known := c.surfaces[key]
	if !known {
		s := material.surface(key.fading)
		s.Unlit = s.Unlit || key.shadeless
		if key.material == c.plain {
			s.Rank = c.scene.rank(nil)
		} else {
			s.Rank = c.scene.rank(key.material)
		}
		number, c.frame.Surfaces = int32(len(c.frame.Surfaces)), append(c.frame.Surfaces, s)
		c.surfaces[key] = number
	}
	c.lastKey, c.lastSurface = key, number
	return number
}
