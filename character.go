package facet

import (
	"math"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/walk"
)

// A CharacterController moves a node through its scene's colliders as an upright capsule that stands on
// the node's origin. It slides along walls, climbs steps, keeps to the ground, rides platforms and frees
// itself from what it is stuck in. However long a move is, it passes through nothing. Gravity and
// jumping are the game's, and up is +Y.
//
// Colliders at and below the node are ignored, so a character can carry one for others to bump into.
type CharacterController struct {
	Height, Radius float32 // In world units, whatever the node's scale. The height includes the round ends.

	SlopeLimit   float32 // The steepest ground that can be stood on, in radians. It is π/4 at first.
	StepHeight   float32 // The highest ledge that can be walked up. A sixth of the height at first.
	SnapDistance float32 // The deepest drop that is walked down without leaving the ground. Likewise.

	Mask   uint32                              // As in QueryOptions.
	Filter func(collider IBoundingObject) bool // Likewise.

	node   *Node
	walker walk.Walker
	world  walkWorld
	ground footing
}

// A footing is what a character stands on, and where that was.
type footing struct {
	object    IBoundingObject // Nil in the air.
	instances *Instances
	instance  int
	place     space.Affine
}

// NewCharacterController returns a controller for a node. It holds on to that node alone, so make
// another for a clone.
func NewCharacterController(node INode, height, radius float32) *CharacterController {
	if node == nil {
		misuse("a character controller needs a node")
	}
	c := &CharacterController{Height: height, Radius: radius, SlopeLimit: math.Pi / 4, StepHeight: height / 6, SnapDistance: height / 6, node: node.base()}
	c.checkBody()
	return c
}

func (c *CharacterController) checkBody() {
	if !(c.Radius > 0) || !NewVector3(c.Height, c.Radius, c.SlopeLimit+c.StepHeight+c.SnapDistance).IsFinite() {
		misuse("the character controller of %v needs a positive radius, and finite settings", c.node)
	}
}

// Move tries to move the node by a displacement in the world, and returns how far it went, apart from
// what its ground carried it by. Call it every update, with nothing if need be, to keep riding platforms.
// It panics if the displacement is not finite, or the node is in no scene.
func (c *CharacterController) Move(displacement Vector3) Vector3 {
	start := c.node.WorldPosition()
	c.checkBody()
	if !displacement.Add(start).IsFinite() || c.node.scene == nil {
		misuse("%v cannot move by %v from %v, or outside a scene", c.node, displacement, start)
	}
	w := &c.walker
	c.world = walkWorld{scene: c.node.scene, options: QueryOptions{Mask: c.Mask, Ignore: c.node, Filter: c.Filter}}
	w.World = &c.world
	w.Body = walk.Body{
		Height: float64(c.Height), Radius: float64(c.Radius), FlatEnough: walk.FlatEnough(float64(c.SlopeLimit)),
		Step: float64(c.StepHeight), Snap: max(float64(c.SnapDistance), 0),
	}
	if feet := collide.Widen(start); feet.Sub(w.Feet).Length() > float64(c.Radius) { // The game has put it elsewhere.
		w.Stance = walk.Stance{}
		c.ground = footing{}
	}
	carried := c.ground.carry(start, c.node.scene)
	w.Feet = collide.Widen(start)
	c.world.options.carrier = c.ground.object
	w.Carry(collide.Widen(carried))
	c.world.options.carrier = nil
	w.Move(collide.Widen(displacement))

	c.ground = (footing{})
	if w.Grounded {
		c.ground = footing{object: c.world.last.object, instances: c.world.last.instances, instance: c.world.last.instance}
		c.ground.place, _ = c.ground.locate(c.node.scene)
	}
	c.world = walkWorld{}
	c.node.SetWorldPositionVec(w.Feet.Narrow())
	return w.Feet.Narrow().Sub(start).Sub(carried)
}

// locate returns where the ground is now, if it is still in the scene.
func (f *footing) locate(scene *Scene) (place space.Affine, there bool) {
	switch s := f.instances; {
	case f.object == nil:
		return place, false
	case s == nil:
		return *f.object.base().worldTransform(), f.object.Scene() == scene
	case s.scene != scene || f.instance >= s.Len() || !s.InstanceVisible(f.instance):
		return place, false
	default:
		place.Concat(f.object.base().worldTransform(), &s.transforms[f.instance])
		place.Concat(&place, s.worldTransform())
		return place, true
	}
}

// carry returns how far the ground has taken a point since it was stood on.
func (f *footing) carry(p Vector3, scene *Scene) Vector3 {
	now, there := f.locate(scene)
	if back, invertible := f.place.Inverse(); there && invertible && now != f.place {
		if moved := now.Point(back.Point(p)).Sub(p); moved.IsFinite() {
			return moved
		}
	}
	return Vector3{}
}

// Grounded reports whether the last move ended on ground that can be stood on. A move upwards never does.
func (c *CharacterController) Grounded() bool { return c.walker.Grounded }

// Ground returns the collider that is stood on and its normal, or nil and zero in the air.
func (c *CharacterController) Ground() (IBoundingObject, Vector3) {
	if !c.walker.Grounded {
		return nil, Vector3{}
	}
	return c.ground.object, c.walker.GroundNormal.Narrow()
}

// OnCeiling reports whether the last move bumped the character's head, which should end a jump.
func (c *CharacterController) OnCeiling() bool { return c.walker.Ceiling }

// OnWall reports whether the last move met a wall or a slope that is too steep, and the normal of that.
func (c *CharacterController) OnWall() (normal Vector3, met bool) {
	if !c.walker.Wall {
		return Vector3{}, false
	}
	return c.walker.WallNormal.Narrow(), true
}

// A walkWorld is a scene as a walker sees it.
type walkWorld struct {
	scene   *Scene
	options QueryOptions
	last    solid // What the latest sweep to meet anything met. A move that ends on the ground ends with that.
	body    solid
}

func (w *walkWorld) Sweep(capsule collide.Shape, move collide.Vec) (walk.Hit, bool) {
	k, ok := w.scene.strike(&cast{move: move, capsule: capsule, swept: true}, &w.options)
	if ok {
		w.last = k.solid
	}
	return walk.Hit{Contact: k.contact, Share: k.share}, ok
}

func (w *walkWorld) Surface(from, move collide.Vec) (collide.Vec, bool) {
	k, ok := w.scene.strike(&cast{from: from, move: move}, &w.options)
	return k.contact.Normal, ok && (!k.ray.Back || k.solid.triangles != nil)
}

func (w *walkWorld) Around(capsule collide.Shape) collide.Obstacle {
	w.body = solid{convex: capsule}
	return w
}

func (w *walkWorld) Deepest(offset collide.Vec) collide.Clash {
	p := &w.scene.prober
	moved := w.body.convex.Moved(offset)
	found := p.gather(w.scene, corridor{box: moved.Bounds()}, &w.options)
	defer p.drop(found)
	clash := collide.Clash{Offset: offset}
	for i := range found {
		p.deepen(&clash, &w.body, &found[i])
	}
	return clash
}
