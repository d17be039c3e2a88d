package facet

import (
	"math"

	"github.com/facet3d/facet/internal/character"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// A CharacterController moves a node through its scene's colliders as an upright capsule that stands on
// the node's origin. It slides along walls, climbs steps, keeps to the ground, rides platforms and frees
// itself from what it is stuck in. However long a move is, it passes through nothing. Gravity and
// jumping are the game's, and up is +Y.
//
// Colliders at and below the node are ignored, so a character can carry one for others to bump into.
type CharacterController struct {
	Height, Radius float32 // In world units, whatever the node's scale. The height includes the round ends.

	SlopeLimit   float32 // The steepest ground that can be stood on, in radians. It is π/4 by default.
	StepHeight   float32 // The highest ledge that can be walked up. A sixth of the height by default.
	SnapDistance float32 // The deepest drop that is walked down without leaving the ground. The same by default.

	Mask   uint32                              // As in QueryOptions.
	Filter func(collider IBoundingObject) bool // As in QueryOptions.

	node   *Node
	mover  character.Mover
	world  characterWorld
	ground groundAnchor
}

// A groundAnchor is the collider that a character stands on, with its world transform at that time.
// In the air, its object is nil.
type groundAnchor struct {
	colliderRef
	world space.Affine
}

// NewCharacterController returns a controller for a node. It holds on to that node alone, so make
// another for a clone.
func NewCharacterController(node INode, height, radius float32) *CharacterController {
	if node == nil {
		misuse("a character controller needs a node")
	}
	c := &CharacterController{Height: height, Radius: radius, SlopeLimit: math.Pi / 4, StepHeight: height / 6, SnapDistance: height / 6, node: node.base()}
	c.checkSettings()
	return c
}

func (c *CharacterController) checkSettings() {
	if !(c.Radius > 0) || !NewVector3(c.Height, c.Radius, c.SlopeLimit+c.StepHeight+c.SnapDistance).IsFinite() {
		misuse("the character controller of %v needs a positive radius, and finite settings", c.node)
	}
}

// Move tries to move the node by a displacement in the world, and returns how far it went, apart from
// what its ground carried it by. Call it every update, with nothing if need be, to keep riding platforms.
// It panics if the displacement is not finite, or the node is in no scene.
func (c *CharacterController) Move(displacement Vector3) Vector3 {
	start := c.node.WorldPosition()
	c.checkSettings()
	if !displacement.Add(start).IsFinite() || c.node.scene == nil {
		misuse("%v cannot move by %v from %v, or outside a scene", c.node, displacement, start)
	}
	scene := c.node.scene
	m := &c.mover
	c.world = characterWorld{scene: scene, options: QueryOptions{Mask: c.Mask, Ignore: c.node, Filter: c.Filter}}
	m.World = &c.world
	m.Settings = c.settings()
	teleported := collide.Widen(start).Sub(m.Feet).Length() > float64(c.Radius)
	if teleported {
		m.State = character.State{}
		c.ground = groundAnchor{}
	}
	m.Feet = collide.Widen(start)

	carried := c.rideGround(start)
	m.Move(collide.Widen(displacement))
	c.anchorToGround()

	c.world = characterWorld{}
	c.node.SetWorldPositionVec(m.Feet.Narrow())
	return m.Feet.Narrow().Sub(start).Sub(carried)
}

func (c *CharacterController) settings() character.Settings {
	return character.Settings{
		Height:       float64(c.Height),
		Radius:       float64(c.Radius),
		MinGroundY:   character.MinGroundY(float64(c.SlopeLimit)),
		StepHeight:   float64(c.StepHeight),
		SnapDistance: max(float64(c.SnapDistance), 0),
	}
}

// rideGround moves the character as its ground has moved since the last move, and returns by how much.
func (c *CharacterController) rideGround(feet Vector3) Vector3 {
	carried := c.ground.displacement(feet, c.world.scene)
	c.world.options.carrier = c.ground.object
	c.mover.Carry(collide.Widen(carried))
	c.world.options.carrier = nil
	return carried
}

// anchorToGround remembers what a move has ended on, for the next rideGround.
func (c *CharacterController) anchorToGround() {
	c.ground = groundAnchor{}
	if c.mover.Grounded {
		c.ground.colliderRef = c.world.lastHit
		c.ground.world, _ = c.ground.locate(c.world.scene)
	}
}

// locate returns the ground's world transform now, and whether it is still in the scene.
func (g *groundAnchor) locate(scene *Scene) (world space.Affine, present bool) {
	s := g.instances
	switch {
	case g.object == nil:
		return world, false
	case s == nil:
		return *g.object.base().worldTransform(), g.object.Scene() == scene
	case s.scene != scene || g.instance >= s.Len() || !s.InstanceVisible(g.instance):
		return world, false
	default:
		world.Concat(g.object.base().worldTransform(), &s.transforms[g.instance])
		world.Concat(&world, s.worldTransform())
		return world, true
	}
}

// displacement returns how far the ground has carried a point since the character anchored to it.
func (g *groundAnchor) displacement(p Vector3, scene *Scene) Vector3 {
	now, present := g.locate(scene)
	toLocal, invertible := g.world.Inverse()
	if !present || !invertible || now == g.world {
		return Vector3{}
	}
	moved := now.Point(toLocal.Point(p)).Sub(p)
	if !moved.IsFinite() {
		return Vector3{}
	}
	return moved
}

// Grounded reports whether the last move ended on ground that can be stood on. A move upwards never does.
func (c *CharacterController) Grounded() bool { return c.mover.Grounded }

// Ground returns the collider that is stood on and its normal, or nil and zero in the air.
func (c *CharacterController) Ground() (IBoundingObject, Vector3) {
	if !c.mover.Grounded {
		return nil, Vector3{}
	}
	return c.ground.object, c.mover.GroundNormal.Narrow()
}

// OnCeiling reports whether the last move bumped the character's head, which should end a jump.
func (c *CharacterController) OnCeiling() bool { return c.mover.Ceiling }

// OnWall reports whether the last move met a wall or a slope that is too steep, and the normal of that.
func (c *CharacterController) OnWall() (normal Vector3, met bool) {
	if !c.mover.Wall {
		return Vector3{}, false
	}
	return c.mover.WallNormal.Narrow(), true
}

// A characterWorld is a scene as a [character.World], for the length of one move.
type characterWorld struct {
	scene   *Scene
	options QueryOptions
	lastHit colliderRef      // Of the latest sweep that hit anything. If a move ends grounded, that is the ground.
	capsule collide.Collider // What Probe tests.
}

func (w *characterWorld) Sweep(capsule collide.Shape, move collide.Vec) (collide.Hit, bool) {
	cast := collide.CapsuleCast(capsule, move)
	hit, on := w.scene.cast(&cast, &w.options)
	if on.object != nil {
		w.lastHit = on
	}
	return hit, on.object != nil
}

func (w *characterWorld) SurfaceNormal(from, move collide.Vec) (collide.Vec, bool) {
	cast := collide.RayCast(from, move)
	hit, on := w.scene.cast(&cast, &w.options)
	fromInside := hit.BackFace && hit.Triangle == collide.NoTriangle // A triangle is a surface on both sides.
	return hit.Normal, on.object != nil && !fromInside
}

func (w *characterWorld) ObstacleFor(capsule collide.Shape) collide.Obstacle {
	w.capsule = collide.Collider{Convex: capsule}
	return w
}

func (w *characterWorld) Probe(probe *collide.Probe) {
	moved := w.capsule.Convex.Moved(probe.Offset)
	candidates := w.scene.broadPhase(collide.SweptAABB{Box: moved.Bounds()}, &w.options)
	defer w.scene.queries.release(candidates)
	for i := range candidates {
		w.scene.queries.Probe(probe, &w.capsule, &candidates[i].Collider)
	}
}
