package physics

import (
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/rigid"
)

// This file keeps a body and its node together.

// touch has the next update look at the body's node.
func (b *Body) touch() {
	if w := b.world; w != nil && !b.isChanged {
		b.isChanged, w.changed = true, append(w.changed, b)
	}
}

// reshape has it weighed again too.
func (b *Body) reshape() {
	b.isReshaped = true
	b.touch()
}

// settle takes up what the game has done to the body.
func (b *Body) settle() {
	w := b.world
	pose, sound := poseOf(b.filedUnder)
	b.inWorldSpace = b.above == nil && b.filedUnder.Parent().Transform() == facet.NewMatrix4()
	switch {
	case !sound && b.isNew:
		w.sim.Place(&b.sim, rigid.Pose{Rotation: facet.Quaternion{W: 1}})
	case !sound:
		b.Wake() // That puts the node back.
	case !b.isNew && samePose(pose, b.shown):
	case !b.isNew && b.isDragged():
		b.shownIn = w.updates // That too.
	case b.isNew, b.sim.Kind == rigid.Dynamic, b.jumps:
		w.sim.Place(&b.sim, pose)
		b.shown, b.wasMoved = pose, false
	default:
		if b.from, b.shown, b.wasMoved, b.movedIn = b.shown, pose, true, w.updates; !b.isDriven {
			b.isDriven, w.driven = true, append(w.driven, b)
		}
	}
	if b.jumps = false; b.isNew || b.isReshaped {
		w.sim.Refresh(&b.sim)
		origin := b.sim.Pose(1).Position.Sub(b.sim.CentreOfMass())
		b.force.recentre(origin)
		b.waiting.recentre(origin)
		w.relink = w.relink || !b.isNew // Its scale may have moved a joint.
		b.isNew, b.isReshaped = false, false
		b.push(wrench{})
		b.strike(wrench{})
	}
	if len(b.sim.Shapes()) == 0 && !b.isBare { // No collider will tell of its moves.
		b.isBare, w.bare = true, append(w.bare, b)
	}
}

// isDragged reports whether a dynamic body's node has only gone along with a kinematic one above it. That is no teleport: if it
// rides on that, friction carries it.
func (b *Body) isDragged() bool {
	for above := b.above; above != nil && b.sim.Kind == rigid.Dynamic; above = above.above {
		if above.wasMoved && above.movedIn == b.world.updates {
			return b.filedUnder.LocalPosition() == b.local
		}
	}
	return false
}

// goal returns where a kinematic body's node will be when the steps end, since they run ahead of the game.
func (b *Body) goal() rigid.Pose {
	const farthestAhead = 16 // In moves.
	w := b.world
	if b.movedIn != w.updates || w.ahead == 0 || w.elapsed == 0 {
		return b.shown
	}
	t := 1 + min(float32(w.ahead)/w.elapsed, farthestAhead)
	return rigid.Pose{Position: b.from.Position.Lerp(b.shown.Position, t), Rotation: b.from.Rotation.Slerp(b.shown.Rotation, t)}
}

// drive gives a kinematic body the velocities that bring it to its node in some time. It reports whether it is still following that.
func (b *Body) drive(seconds float32) bool {
	const leap = 30
	if !b.isDriven || b.world == nil {
		return false
	}
	b.Wake()
	b.sim.Aim(b.goal(), seconds)
	leaps := min(b.sim.Velocity.Magnitude(), b.sim.Velocity.Distance(b.pace)) > leap
	if b.pace = b.sim.Velocity; leaps || !b.wasMoved {
		b.sim.Velocity, b.sim.Spin, b.isDriven = facet.Vector3{}, facet.Vector3{}, false
		b.world.sim.Place(&b.sim, b.shown)
	}
	b.wasMoved = false
	return b.isDriven
}

// show puts the node where the body is at some fraction of the last step.
func (b *Body) show(fraction float32) {
	node := b.filedUnder
	if b.shownIn = b.world.updates; b.isDriven || b.sim.Kind == rigid.Kinematic && b.sim.Pose(1) == b.shown {
		return
	}
	b.shown = b.sim.Pose(fraction)
	if b.inWorldSpace {
		node.SetLocalPose(b.shown.Position, b.shown.Rotation)
		return
	}
	node.SetWorldPositionVec(b.shown.Position)
	node.SetWorldRotation(b.shown.Rotation.ToMatrix4())
	b.local = node.LocalPosition()
}

// depth returns how many bodies it is below.
func (b *Body) depth() (depth int) {
	for ; b.above != nil; b = b.above {
		depth++
	}
	return depth
}
