package rigid

import (
	"math"
	"math/bits"

	"github.com/facet3d/facet/internal/simd"
)

// A jointState is a joint's two frames in the middle of a step.
type jointState struct {
	onA, onB  vec    // From the centres of mass.
	offset    vec    // From A's frame to B's.
	axes      [3]vec // A's.
	rotationA quat
	relative  quat // B's frame in A's, with W not negative.
}

// frameOf returns a joint's frame on a body: its offset from the centre of mass, its position and its rotation.
func (s *solver) frameOf(b *Body, local *Pose) (arm, position vec, rotation quat) {
	shift := &s.shifts[b.slot]
	rotation = turned(b.pose.Rotation, shift.angular)
	arm = rotation.RotateVec(local.Position.Sub(b.centre))
	return arm, shift.linear.Add(arm), local.Rotation.Mult(rotation)
}

func (s *solver) stateOf(j *Joint, state *jointState) {
	onA, atA, rotationA := s.frameOf(j.A, &j.FrameA)
	onB, atB, rotationB := s.frameOf(j.B, &j.FrameB)
	q := rotationB.Mult(rotationA.Inverted())
	if q.W < 0 {
		q = quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: -q.W}
	}
	state.onA, state.onB, state.rotationA, state.relative = onA, onB, rotationA, q
	state.offset = j.B.pose.Position.Sub(j.A.pose.Position).Add(atB.Sub(atA))
	state.axes[0], state.axes[1], state.axes[2] = rotationA.Axes()
}

// along measures the offset on some linear axes, and returns the direction in which that grows.
func (s *jointState) along(axes Axes) (value float32, direction vec) {
	if axes&(axes-1) == 0 {
		direction = s.axes[bits.TrailingZeros8(uint8(axes))]
		return s.offset.Dot(direction), direction
	}
	for i, axis := range s.axes {
		if axes>>i&1 != 0 {
			direction = direction.Add(axis.Scale(s.offset.Dot(axis)))
		}
	}
	return length(direction), direction.Unit()
}

// about measures the rotation about some axes, given as linear ones, and returns the axis of spin that makes it grow. With sine
// it takes twice the sine of half the angle, which serves a lock at 0 and never fails.
func (s *jointState) about(axes Axes, sine bool) (value float32, axis vec) {
	q := s.relative
	v, e := vec{X: q.X, Y: q.Y, Z: q.Z}, axes.flags()
	switch part := v.Dot(e); {
	case axes == Linear:
		axis, value = axisAngle(q)
	case axes&(axes-1) != 0: // The swing of a swing-twist decomposition.
		e = (^axes).flags()
		swung := q.RotateVec(e)
		axis = e.Cross(swung)
		value, axis = atan2(length(axis), e.Dot(swung)), axis.Unit()
	case sine:
		value, axis = 2*part, e.Scale(q.W).Add(v.Cross(e))
	default: // And the twist.
		value = 2 * atan2(part, q.W)
		axis = e.Scale(q.W).Add(v.Cross(e)).Scale(q.W).Add(v.Scale(part)).Scale(1 / max(q.W*q.W+part*part, 0.05))
	}
	return value, s.axes[0].Scale(axis.X).Add(s.axes[1].Scale(axis.Y)).Add(s.axes[2].Scale(axis.Z))
}

// linearize sets one lane of a row to a constraint's Jacobian, and returns its measure.
func (s *jointState) linearize(c *constraint, r *jointRow, i int) (value float32) {
	var direction, armA, armB vec
	if c.Axis&Linear != 0 {
		value, direction = s.along(c.Axis)
		armA, armB = s.onA.Add(s.offset).Cross(direction), s.onB.Cross(direction)
	} else {
		value, armA = s.about(c.Axis>>3, c.role == locking && c.min == 0)
		armB = armA
		if middle := c.Position + (c.min+c.max)/2; c.Axis&(c.Axis-1) == 0 && middle*0 == 0 && simd.Abs(middle-value) > math.Pi {
			value += 2 * math.Pi * float32(math.Round(float64(middle-value)/(2*math.Pi)))
		}
	}
	r.direction.Set(i, direction)
	r.armA.Set(i, armA)
	r.armB.Set(i, armB)
	return value
}

// A rowLaw is one lane of the numbers of a [jointRow].
type rowLaw struct{ bias, least, most, softness, relative, locked, lasting float32 }

// setLaw fills a zero law with how a constraint acts in a substep, where its measure has some value.
func (s *solver) setLaw(law *rowLaw, c *constraint, value float32) {
	law.least, law.most = -math.MaxFloat32, math.MaxFloat32
	excess := value - c.min
	switch {
	case c.role == driving:
		law.most = min(c.MaxForce*s.substep, law.most)
		law.least, excess = -law.most, value-c.Position
	case c.min == c.max:
	case value-c.min < c.max-value && (c.min > 0 || c.Axis&(c.Axis-1) == 0):
		if law.least = 0; excess > 0 {
			s.slacken(law, c, excess)
			return
		}
	default:
		if law.most, excess = 0, value-c.max; excess < 0 {
			s.slacken(law, c, excess)
			return
		}
	}
	if c.role != driving && c.Stiffness == 0 {
		const fastest = 20 // At which a joint that has been torn apart closes.
		law.bias, law.relative = s.jointRate*excess, s.jointGive
		if simd.Abs(law.bias) > fastest {
			law.bias *= fastest / simd.Abs(law.bias)
		}
		if c.role == locking {
			law.locked = 1
		}
		return
	}
	// The implicit Euler step of a damped spring.
	resistance := max(c.Damping+s.substep*c.Stiffness, 1e-12)
	law.bias, law.softness, law.lasting = (c.Stiffness*excess-c.Damping*c.Velocity)/resistance, 1/(s.substep*resistance), 1
	if c.ByMass {
		law.softness, law.relative = 0, law.softness
	}
}

// slacken completes the law of a limit that has not been reached. A hard one is speculative.
func (s *solver) slacken(law *rowLaw, c *constraint, room float32) {
	if c.Stiffness > 0 || simd.Abs(room) > 1e9 {
		law.least, law.most = 0, 0
	} else {
		law.bias, law.lasting = room*s.settings.perSubstep, 1
	}
}

// linearizeJoints makes a batch's rows for the bodies as they stand.
func (s *solver) linearizeJoints(batch int) {
	c := &s.jointBatches[batch]
	rows := s.jointRows[c.first:][:c.count]
	var state jointState
	for i, j := range s.jointOrder.lanes[batch] {
		count := 0
		if j != nil {
			s.stateOf(j, &state)
			count = len(j.rows)
		}
		for k := range rows {
			r, law := &rows[k], rowLaw{}
			if k < count {
				s.setLaw(&law, &j.rows[k], state.linearize(&j.rows[k], r, i))
			}
			r.bias[i], r.least[i], r.most[i], r.softness[i] = law.bias, law.least, law.most, law.softness
			r.relative[i], r.locked[i], r.lasting[i] = law.relative, law.locked, law.lasting
		}
	}
	prepareJoints(c, rows, s.bodies)
}

// atan2 is within 1e-5 radians, by the polynomial 4.4.47 of Abramowitz and Stegun, and several times as fast as the library's.
func atan2(y, x float32) float32 {
	steep := simd.Abs(y) > simd.Abs(x)
	if steep {
		x, y = y, x
	}
	t := y / (x + 1e-37)
	u := t * t
	angle := t * (0.9998660 + u*(-0.3302995+u*(0.1801410+u*(-0.0851330+u*0.0208351))))
	switch {
	case steep && x > 0:
		return math.Pi/2 - angle
	case steep:
		return -math.Pi/2 - angle
	case x >= 0:
		return angle
	case y >= 0:
		return angle + math.Pi
	}
	return angle - math.Pi
}
