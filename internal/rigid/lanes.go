package rigid

import (
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
)

// This file has what the kernels for contacts and for joints share.

// A motion is a body's velocities or, summed over substeps, how far it has moved and its rotation vector.
type motion struct {
	linear, angular vec
	_               [2]float32
}

// A massProperties is what a kernel needs of a body, as the step begins.
type massProperties struct {
	inverseMass    vec
	inverseInertia symmetric
	Pose
}

const (
	motionBytes = 32
	massBytes   = 64
)

// The kernels find a body by these sizes.
var (
	_ [motionBytes]byte = [unsafe.Sizeof(motion{})]byte{}
	_ [massBytes]byte   = [unsafe.Sizeof(massProperties{})]byte{}
)

type motionLanes struct{ linear, angular lane.Vec3 }

// A bodyLanes is the bodies on one side of eight constraints.
type bodyLanes struct {
	slots       lane.Int // Slot 0 is for all that stands still.
	writes      lane.Int // The same, but 0 for what is not dynamic.
	inverseMass lane.Vec3
}

func (l *bodyLanes) set(i int, b *Body) {
	if l.slots[i], l.writes[i] = b.slot, 0; b.Kind == Dynamic {
		l.writes[i] = b.slot
	}
}

// A spill is memory through which lanes are scattered.
type spill [2][6]lane.Float

func floatPair[T any](s []T, offsets lane.Int, bytes int32) (lane.Float, lane.Float) {
	first, second := lane.GatherPair(s, offsets.Plus(bytes))
	return first.AsFloat(), second.AsFloat()
}

func gatherMotions(motions []motion, slots lane.Int) (m motionLanes) {
	offsets := slots.Shl(5)
	m.linear.X, m.linear.Y = floatPair(motions, offsets, 0)
	m.linear.Z, m.angular.X = floatPair(motions, offsets, 8)
	m.angular.Y, m.angular.Z = floatPair(motions, offsets, 16)
	return m
}

func spillMotions(dst *[6]lane.Float, m motionLanes) {
	dst[0], dst[1], dst[2] = m.linear.X, m.linear.Y, m.linear.Z
	dst[3], dst[4], dst[5] = m.angular.X, m.angular.Y, m.angular.Z
}

func scatterLane(motions []motion, slot int32, src *[6]lane.Float, i int) {
	if slot != 0 {
		m := &motions[slot]
		m.linear.X, m.linear.Y, m.linear.Z = src[0][i], src[1][i], src[2][i]
		m.angular.X, m.angular.Y, m.angular.Z = src[3][i], src[4][i], src[5][i]
	}
}

func scatterMotions(motions []motion, sideA, sideB *bodyLanes, a, b motionLanes, through *spill) {
	spillMotions(&through[0], a)
	spillMotions(&through[1], b)
	for i := 0; i < lane.Count; i++ { //nolint:intrange // A range over a constant would be unrolled.
		scatterLane(motions, sideA.writes[i], &through[0], i)
		scatterLane(motions, sideB.writes[i], &through[1], i)
	}
}

type massLanes struct {
	inverseMass        lane.Vec3
	diagonal, products lane.Vec3 // Of the inverse inertia: xx, yy, zz and xy, xz, yz.
	position           lane.Vec3
	rotation           lane.Vec4
}

func gatherMasses(bodies []massProperties, slots lane.Int) (m massLanes) {
	offsets := slots.Shl(6)
	m.inverseMass.X, m.inverseMass.Y = floatPair(bodies, offsets, 0)
	m.inverseMass.Z, m.diagonal.X = floatPair(bodies, offsets, 8)
	m.diagonal.Y, m.diagonal.Z = floatPair(bodies, offsets, 16)
	m.products.X, m.products.Y = floatPair(bodies, offsets, 24)
	m.products.Z, m.position.X = floatPair(bodies, offsets, 32)
	m.position.Y, m.position.Z = floatPair(bodies, offsets, 40)
	m.rotation.X, m.rotation.Y = floatPair(bodies, offsets, 48)
	m.rotation.Z, m.rotation.W = floatPair(bodies, offsets, 56)
	return m
}

// turn returns the change of spin that an angular impulse makes.
func (m massLanes) turn(v lane.Vec3) lane.Vec3 {
	d, p := m.diagonal, m.products
	return v.Transform(lane.Vec3{X: d.X, Y: p.X, Z: p.Y}, lane.Vec3{X: p.X, Y: d.Y, Z: p.Z}, lane.Vec3{X: p.Y, Y: p.Z, Z: d.Z})
}

func (m massLanes) rotate(v lane.Vec3) lane.Vec3 {
	t := m.rotation.XYZ().Cross(v)
	t = t.Add(t)
	return v.Add(t.Scale(m.rotation.W)).Add(m.rotation.XYZ().Cross(t))
}

// An angularJacobian is the angular part of a constraint's Jacobian, with the spin that a unit impulse gives each body. A's is subtracted.
type angularJacobian struct{ armA, armB, turnA, turnB lane.Vec3 }

func newAngularJacobian(a, b massLanes, armA, armB lane.Vec3) angularJacobian {
	return angularJacobian{armA, armB, a.turn(armA), b.turn(armB)}
}

// coupling returns the rate along one Jacobian that a unit impulse along another gives.
func (l angularJacobian) coupling(other angularJacobian) lane.Float {
	return l.armA.Dot(other.turnA).Add(l.armB.Dot(other.turnB))
}

func (l *angularJacobian) rate(a, b motionLanes) lane.Float {
	return l.armB.Dot(b.angular).Sub(l.armA.Dot(a.angular))
}

func (l *angularJacobian) push(a, b motionLanes, impulse lane.Float) (_, _ motionLanes) {
	a.angular, b.angular = a.angular.Sub(l.turnA.Scale(impulse)), b.angular.Add(l.turnB.Scale(impulse))
	return a, b
}

// pushLinear applies an impulse to B, and its opposite to A.
func pushLinear(sideA, sideB *bodyLanes, a, b motionLanes, impulse lane.Vec3) (_, _ motionLanes) {
	a.linear, b.linear = a.linear.Sub(impulse.Mul(sideA.inverseMass)), b.linear.Add(impulse.Mul(sideB.inverseMass))
	return a, b
}

// inverse returns 1/k, or 0 where nothing can move.
func inverse(k lane.Float) lane.Float {
	return lane.Splat(1e-25).Less(k).Select(k.Reciprocal(), lane.Float{})
}
