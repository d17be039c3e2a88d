package rigid

import (
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Kind says what moves a body.
type Kind uint8

// The kinds.
const (
	Static    Kind = iota // Nothing.
	Dynamic               // Forces.
	Kinematic             // Its own velocity.
)

// Axes is a set of degrees of freedom: along X, Y and Z from the lowest bit, and then about them.
type Axes uint8

// The two halves.
const (
	Linear  Axes = 0b000111
	Angular Axes = 0b111000
)

// flags returns 1 for each of the lowest three bits that is set.
func (a Axes) flags() vec {
	return flagVectors[a&Linear]
}

var flagVectors = [...]vec{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}, {Z: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}, {X: 1, Y: 1, Z: 1}}

// A Pose is a position and a rotation.
type Pose struct {
	Position vec
	Rotation quat
}

// Settings are what a body is, apart from its shapes and its state. After a change, call [World.Refresh].
type Settings struct {
	Kind                          Kind
	Locked                        Axes // In the world.
	GravityScale                  float32
	LinearDamping, AngularDamping float32

	// These replace what the shapes give, unless they are zero or nil. A mass or a moment may be infinite.
	Mass    float32
	Centre  *vec
	Inertia *PrincipalInertia
}

// A Body is a rigid set of shapes.
type Body struct {
	// What the narrow phase reads comes first, to share cache lines.
	pose  Pose         // Of its centre of mass.
	frame space.Affine // From its own space to the world.
	slot  int32        // Its place among the awake bodies, from 1, or 0.

	move          vec     // As far as it is expected to go in this step.
	swing, travel float32 // The most that turning adds to that for any point of a core, and the length of both.
	overshoot     float32 // How much farther than expected it went in the last.
	reach, extent float32 // From the centre, of its cores and of its surface.
	centre        vec     // In its own space.
	Settings

	Velocity, Spin vec // Of its centre of mass, and about it.
	Force, Torque  vec // They act until they are cleared.
	Owner          any

	previous       Pose
	mass           float32
	inverseInertia symmetric // In its own space.
	rest           float32   // How long it has been slow.
	visited        uint32
	next           *Body // In the ring of its sleeping island.
	shapes         []*Shape
	pairs          []*pair
	joints         []*Joint
}

// Asleep reports whether the body is not awake.
func (b *Body) Asleep() bool { return b.slot == 0 }

// TotalMass returns the mass that it has been given, or that its shapes have.
func (b *Body) TotalMass() float32 { return b.mass }

// CentreOfMass returns where that is in the world.
func (b *Body) CentreOfMass() vec { return b.pose.Position }

// Shapes returns the body's shapes.
func (b *Body) Shapes() []*Shape { return b.shapes }

// Pose returns that of the body's origin, at some fraction of the last step.
func (b *Body) Pose(fraction float32) Pose {
	if fraction >= 1 {
		return Pose{b.frame.Origin, b.pose.Rotation}
	}
	rotation := b.previous.Rotation.Slerp(b.pose.Rotation, fraction)
	return Pose{b.previous.Position.Lerp(b.pose.Position, fraction).Sub(rotation.RotateVec(b.centre)), rotation}
}

func (b *Body) updateFrame() {
	b.frame.X, b.frame.Y, b.frame.Z = b.pose.Rotation.Axes()
	b.frame.Origin = b.pose.Position.Sub(b.frame.Direction(b.centre))
}

// toLocal takes a direction from the world to the body's space.
func (b *Body) toLocal(v vec) vec {
	return b.frame.TransposedDirection(v)
}

// inverseMasses returns the inverses of its mass along each of the world's axes, and of its inertia in the world.
func (b *Body) inverseMasses() (linear vec, angular symmetric) {
	if b.Kind != Dynamic {
		return linear, angular
	}
	angular = b.inverseInertia.rotated(&b.frame)
	if b.Locked&Angular != 0 {
		angular = angular.scaled((^b.Locked >> 3).flags())
	}
	return (^b.Locked).flags().Scale(1 / b.mass), angular
}

// ApplyImpulse changes the body's velocities by an impulse at its centre of mass, and an angular one.
func (b *Body) ApplyImpulse(impulse, angular vec) {
	inverseMass, inverseInertia := b.inverseMasses()
	b.Velocity, b.Spin = b.Velocity.Add(impulse.Mult(inverseMass)), b.Spin.Add(inverseInertia.times(angular))
	b.limitSpeeds()
}

// limitSpeeds holds the velocities to what a step can follow. It also keeps an overflow from spreading.
func (b *Body) limitSpeeds() {
	const fastest, fastestSpin = 2000, 200
	b.Velocity, b.Spin = limited(b.Velocity, fastest), limited(b.Spin, fastestSpin)
}

func limited(v vec, most float32) vec {
	if v.Dot(v) <= most*most {
		return v
	}
	return v.Unit().Scale(most)
}

func length(v vec) float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Aim gives a body the velocities that take its origin to a pose in some time.
func (b *Body) Aim(to Pose, duration float32) {
	b.Velocity = to.Position.Add(to.Rotation.RotateVec(b.centre)).Sub(b.pose.Position).Scale(1 / duration)
	axis, angle := axisAngle(b.pose.Rotation.Inverted().Mult(to.Rotation))
	b.Spin = axis.Scale(angle / duration)
}

// axisAngle returns those of the shorter arc.
func axisAngle(q quat) (axis vec, angle float32) {
	axis = vec{X: q.X, Y: q.Y, Z: q.Z}
	if q.W < 0 {
		axis, q.W = axis.Invert(), -q.W
	}
	return axis.Unit(), 2 * atan2(length(axis), q.W)
}

// turned returns a rotation followed by that of a rotation vector, by way of modified Rodrigues parameters. Those are the
// tangent of a quarter of the angle, for which a short series serves, and they give a unit quaternion with no root.
func turned(q quat, by vec) quat {
	square := by.Dot(by)
	tangent := 0.25 + square*(1.0/192+square*(1.0/7680))
	k := 2 / (1 + tangent*tangent*square)
	return q.Mult(quat{X: by.X * tangent * k, Y: by.Y * tangent * k, Z: by.Z * tangent * k, W: k - 1})
}

// Place puts a body's origin at a pose at once, and wakes it and what it touches.
func (w *World) Place(b *Body, at Pose) {
	b.pose = Pose{at.Position.Add(at.Rotation.RotateVec(b.centre)), at.Rotation}
	b.previous = b.pose
	b.updateFrame()
	w.disturb(b)
	for _, s := range b.shapes {
		s.fitBoxes(true)
		w.broad.noteMoved(s)
	}
}

// Refresh follows a change to a body's settings or its shapes. Its origin stays where it is.
func (w *World) Refresh(b *Body) {
	b.weigh()
	w.Place(b, Pose{b.frame.Origin, b.pose.Rotation})
}

// Remove takes a body out of the world, with its shapes and its joints.
func (w *World) Remove(b *Body) {
	w.Wake(b)
	for len(b.shapes) > 0 {
		w.RemoveShape(b.shapes[len(b.shapes)-1])
	}
	for len(b.joints) > 0 {
		w.Disconnect(b.joints[len(b.joints)-1])
	}
	if b.slot != 0 {
		last := w.awake[len(w.awake)-1]
		w.awake[b.slot-1], last.slot = last, b.slot
		w.awake, b.slot = slices.Delete(w.awake, len(w.awake)-1, len(w.awake)), 0
	}
}

// disturb wakes a body that has changed and its neighbours, and has its contacts found anew.
func (w *World) disturb(b *Body) {
	w.Wake(b)
	for _, p := range b.pairs {
		p.gap, p.recyclable, p.near = 0, false, geom.EmptyBox()
		if w.activate(p); len(p.manifolds) > 0 {
			w.Wake(p.other(b))
		}
	}
	for _, j := range b.joints {
		w.Wake(j.other(b))
	}
}
