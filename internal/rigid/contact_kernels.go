package rigid

import "github.com/facet3d/facet/internal/lane"

// A contactBatch is eight manifolds. Each has a normal constraint at each point, and friction once, at its middle: along two
// tangents and about the normal.
type contactBatch struct {
	a, b       bodyLanes
	count      int32      // The most points in any.
	sizes      lane.Float // How many each has.
	normal     lane.Vec3
	compliance lane.Float // The linear part of the inverse effective mass along that.
	soft       softnessLanes
	peak       lane.Float // The greatest sum of normal impulses in any substep.
	bounce     lane.Float

	friction, tangentMass lane.Float
	tangents              [2]tangentRow
	twist                 angularJacobian
	twistMass, twisted    lane.Float
	points                [4]pointRow
}

type tangentRow struct {
	angularJacobian
	direction lane.Vec3
	impulse   lane.Float
}

type pointRow struct {
	angularJacobian
	mass, impulse       lane.Float
	initial, separation lane.Float
	radius              lane.Float // From the middle.
	speed               lane.Float // Along the normal, as the step began.
}

// A softness is a damped spring as a substep sees it.
type softness struct{ rate, massScale, impulseScale float32 }

type softnessLanes struct{ rate, massScale, impulseScale lane.Float }

type contactSettings struct {
	soft, stiff softness // Between dynamic bodies, and against any other.
	perSubstep  float32  // One over its duration.
}

// A contactInput is eight manifolds as they are kept.
type contactInput struct {
	normal, friction                        lane.Vec3
	count, twist                            lane.Float
	kineticFriction, staticFriction, bounce lane.Float
	points                                  [4]struct {
		onA, onB lane.Vec3
		impulse  lane.Float
	}
}

const (
	mostPushSpeed  = 3   // At which an overlap is undone.
	impactSpeed    = 0.2 // A greater change of speed earns another turn, up to so many.
	mostTurns      = 4
	leastBounce    = 1    // A slower impact does not.
	slidingSpeed   = 0.05 // Above which friction is kinetic.
	frictionFading = 200  // Per unit of separation, how fast a point ceases to count towards the middle.
)

// prepareContactsKernel makes a batch's constraints. Its slots and its count are set already.
//
//lane:kernel
func prepareContactsKernel(c *contactBatch, in *contactInput, bodies []massProperties, motions []motion, settings *contactSettings) {
	a, b := gatherMasses(bodies, c.a.slots), gatherMasses(bodies, c.b.slots)
	va, vb := gatherMotions(motions, c.a.slots), gatherMotions(motions, c.b.slots)
	n, inverseMass := a.rotate(in.normal), a.inverseMass.Add(b.inverseMass)
	compliance, apart := n.Mul(inverseMass).Dot(n), b.position.Sub(a.position)
	c.a.inverseMass, c.b.inverseMass, c.normal, c.compliance = a.inverseMass, b.inverseMass, n, compliance
	c.sizes, c.peak, c.bounce = in.count, lane.Float{}, in.bounce
	c.soft = chooseSoftness(c.a.writes.Equal(lane.Int{}), settings)

	var middleA, middleB lane.Vec3
	var weights, index lane.Float
	for i := range int(c.count) {
		p, source, used := &c.points[i], &in.points[i], index.Less(in.count)
		onA, onB := a.rotate(source.onA), b.rotate(source.onB)
		source.onB = onB
		l := newAngularJacobian(a, b, onA.Cross(n), onB.Cross(n))
		separation := apart.Add(onB).Sub(onA).Dot(n)
		p.angularJacobian, p.initial, p.separation, p.impulse = l, separation, separation, source.impulse
		p.mass = used.Select(inverse(compliance.Add(l.coupling(l))), lane.Float{})
		p.speed = used.Select(vb.linear.Sub(va.linear).Dot(n).Add(l.armB.Dot(vb.angular)).Sub(l.armA.Dot(va.angular)), lane.Float{})
		fading := separation.Max(lane.Float{}).Scale(frictionFading)
		weight := used.Select(fading.Mul(fading).Plus(1).Reciprocal(), lane.Float{})
		middleA, middleB = middleA.Add(onA.Scale(weight)), middleB.Add(onB.Scale(weight))
		weights, index = weights.Add(weight), index.Plus(1)
	}
	middleA, middleB = middleA.Scale(inverse(weights)), middleB.Scale(inverse(weights))
	for i := range int(c.count) {
		offset := in.points[i].onB.Sub(middleB)
		c.points[i].radius = offset.Dot(offset).Sqrt()
	}

	first, second := tangentsOf(n)
	u, v := newAngularJacobian(a, b, middleA.Cross(first), middleB.Cross(first)), newAngularJacobian(a, b, middleA.Cross(second), middleB.Cross(second))
	c.tangents[0], c.tangents[1] = tangentRow{u, first, in.friction.Dot(first)}, tangentRow{v, second, in.friction.Dot(second)}
	// One mass serves both, so that friction opposes the slip whichever way the tangents lie.
	c.tangentMass = inverse(greaterEigenvalue(first.Mul(inverseMass).Dot(first).Add(u.coupling(u)),
		second.Mul(inverseMass).Dot(second).Add(v.coupling(v)), first.Mul(inverseMass).Dot(second).Add(u.coupling(v))))
	twist := newAngularJacobian(a, b, n, n)
	c.twist, c.twistMass, c.twisted = twist, inverse(twist.coupling(twist)), in.twist
	slip := vb.linear.Add(vb.angular.Cross(middleB)).Sub(va.linear).Sub(va.angular.Cross(middleA)).Cross(n)
	c.friction = slip.Dot(slip).Less(lane.Splat(slidingSpeed*slidingSpeed)).Select(in.staticFriction, in.kineticFriction)
}

func chooseSoftness(stiff lane.Mask, s *contactSettings) softnessLanes {
	choose := func(a, b float32) lane.Float { return stiff.Select(lane.Splat(a), lane.Splat(b)) }
	return softnessLanes{choose(s.stiff.rate, s.soft.rate), choose(s.stiff.massScale, s.soft.massScale), choose(s.stiff.impulseScale, s.soft.impulseScale)}
}

// tangentsOf completes an orthonormal basis, as Duff et al. (2017) do.
func tangentsOf(n lane.Vec3) (_, _ lane.Vec3) {
	sign := n.Z.Less(lane.Float{}).Select(lane.Splat(-1), lane.Splat(1))
	k := sign.Add(n.Z).Reciprocal().Neg()
	xy := n.X.Mul(n.Y).Mul(k)
	return lane.Vec3{X: sign.Mul(n.X).Mul(n.X).Mul(k).Plus(1), Y: sign.Mul(xy), Z: sign.Mul(n.X).Neg()},
		lane.Vec3{X: xy, Y: n.Y.Mul(n.Y).Mul(k).Add(sign), Z: n.Y.Neg()}
}

// greaterEigenvalue returns that of a symmetric 2×2 matrix.
func greaterEigenvalue(xx, yy, xy lane.Float) lane.Float {
	half := xx.Sub(yy).Scale(0.5)
	return xx.Add(yy).Scale(0.5).Add(half.Mul(half).Add(xy.Mul(xy)).Sqrt())
}

// pushFriction applies a batch's impulses along its tangents and about its normal.
func (c *contactBatch) pushFriction(a, b motionLanes, first, second, twist lane.Float) (_, _ motionLanes) {
	a, b = c.tangents[0].push(a, b, first)
	a, b = c.tangents[1].push(a, b, second)
	a, b = c.twist.push(a, b, twist)
	return pushLinear(&c.a, &c.b, a, b, c.tangents[0].direction.Scale(first).Add(c.tangents[1].direction.Scale(second)))
}

// warmContactsKernel applies the last substep's impulses: warm starting.
//
//lane:kernel
func warmContactsKernel(batches []contactBatch, motions []motion, through *spill) {
	for k := range batches {
		c := &batches[k]
		a, b := gatherMotions(motions, c.a.slots), gatherMotions(motions, c.b.slots)
		var total lane.Float
		for i := range int(c.count) {
			p := &c.points[i]
			a, b = p.push(a, b, p.impulse)
			total = total.Add(p.impulse)
		}
		a, b = pushLinear(&c.a, &c.b, a, b, c.normal.Scale(total))
		a, b = c.pushFriction(a, b, c.tangents[0].impulse, c.tangents[1].impulse, c.twisted)
		scatterMotions(motions, &c.a, &c.b, a, b, through)
	}
}

// updateSeparations follows the bodies' shifts since the step began, to first order.
func (c *contactBatch) updateSeparations(shifts []motion) {
	a, b := gatherMotions(shifts, c.a.slots), gatherMotions(shifts, c.b.slots)
	along := b.linear.Sub(a.linear).Dot(c.normal)
	for i := range int(c.count) {
		p := &c.points[i]
		p.separation = p.initial.Add(along).Add(p.rate(a, b))
	}
}

// solveContactsKernel is one iteration of sequential impulses. A gap may close, and an overlap is pushed out softly. To relax is
// to solve again after the bodies have moved, with no push, which takes back the speed that it gave.
//
//lane:kernel
func solveContactsKernel(batches []contactBatch, motions, shifts []motion, settings *contactSettings, through *spill, relax bool) {
	perSubstep, pushes := settings.perSubstep, lane.SplatMask(relax).Not()
	for k := range batches {
		c := &batches[k]
		if relax {
			c.updateSeparations(shifts)
		}
		a, b := gatherMotions(motions, c.a.slots), gatherMotions(motions, c.b.slots)
		var total, leverage lane.Float
		// An impact takes a few turns to spread over a manifold's points. In one it would send the body spinning.
		for turn, unsettled := 0, 1; turn < mostTurns && unsettled != 0; turn++ {
			var change lane.Float
			a, b, total, leverage, change = c.solveNormals(a, b, pushes, perSubstep)
			unsettled = lane.Splat(impactSpeed).Less(change.Mul(c.compliance)).And(lane.Splat(1).Less(c.sizes)).Bits()
		}
		c.peak = c.peak.Max(total)
		if relax { // Friction must not answer the push, which is no real motion.
			a, b = c.solveFriction(a, b, total.Mul(c.friction), leverage.Mul(c.friction))
		}
		scatterMotions(motions, &c.a, &c.b, a, b, through)
	}
}

// solveNormals goes once over a batch's points. It returns the sum of their impulses, that of their moments about the middle, and
// the greatest change to one.
func (c *contactBatch) solveNormals(a, b motionLanes, pushes lane.Mask, perSubstep float32) (_, _ motionLanes, total, leverage, greatest lane.Float) {
	along := b.linear.Sub(a.linear).Dot(c.normal)
	var added lane.Float
	for i := range int(c.count) {
		p := &c.points[i]
		soft := p.separation.LessEq(lane.Float{}).And(pushes)
		bias := soft.Select(p.separation.Mul(c.soft.rate).Max(lane.Splat(-mostPushSpeed)), p.separation.Max(lane.Float{}).Scale(perSubstep))
		mass, kept := soft.Select(p.mass.Mul(c.soft.massScale), p.mass), soft.Select(p.impulse.Sub(p.impulse.Mul(c.soft.impulseScale)), p.impulse)
		impulse := kept.Sub(along.Add(bias).Add(p.rate(a, b)).Mul(mass)).Max(lane.Float{})
		change := impulse.Sub(p.impulse)
		p.impulse = impulse
		a, b = p.push(a, b, change)
		along, added, greatest = along.Add(change.Mul(c.compliance)), added.Add(change), greatest.Max(change.Abs())
		total, leverage = total.Add(impulse), leverage.Add(impulse.Mul(p.radius))
	}
	a, b = pushLinear(&c.a, &c.b, a, b, c.normal.Scale(added))
	return a, b, total, leverage, greatest
}

// solveFriction is Coulomb's law, within a circle and about the normal.
func (c *contactBatch) solveFriction(a, b motionLanes, most, mostTwist lane.Float) (_, _ motionLanes) {
	u, v, slip := &c.tangents[0], &c.tangents[1], b.linear.Sub(a.linear)
	wasFirst, wasSecond, wasTwist := u.impulse, v.impulse, c.twisted
	first := wasFirst.Sub(slip.Dot(u.direction).Add(u.rate(a, b)).Mul(c.tangentMass))
	second := wasSecond.Sub(slip.Dot(v.direction).Add(v.rate(a, b)).Mul(c.tangentMass))
	scale := most.Div(first.Mul(first).Add(second.Mul(second)).Sqrt()).Min(lane.Splat(1))
	first, second = first.Mul(scale), second.Mul(scale)
	twist := wasTwist.Sub(c.twist.rate(a, b).Mul(c.twistMass)).Min(mostTwist).Max(mostTwist.Neg())
	u.impulse, v.impulse, c.twisted = first, second, twist
	return c.pushFriction(a, b, first.Sub(wasFirst), second.Sub(wasSecond), twist.Sub(wasTwist))
}

// bounceContactsKernel gives back some of the speed with which points were struck: restitution.
//
//lane:kernel
func bounceContactsKernel(batches []contactBatch, motions []motion, through *spill) {
	const iterations = 4 // So that a box which lands flat leaves flat.
	for k := range batches {
		c := &batches[k]
		if struck := (lane.Float{}).Less(c.peak.Mul(c.bounce)); struck.Bits() != 0 {
			a, b := gatherMotions(motions, c.a.slots), gatherMotions(motions, c.b.slots)
			for turn := 0; turn < iterations; turn++ { //nolint:intrange // A range over a constant would be unrolled.
				for i := range int(c.count) {
					p := &c.points[i]
					excess := b.linear.Sub(a.linear).Dot(c.normal).Add(p.rate(a, b)).Add(p.speed.Mul(c.bounce))
					bounces := struck.And(p.speed.Less(lane.Splat(-leastBounce))).And(p.separation.Less(lane.Splat(0.01)))
					change := bounces.Select(excess.Mul(p.mass).Neg().Max(p.impulse.Neg()), lane.Float{})
					p.impulse = p.impulse.Add(change)
					a, b = p.push(a, b, change)
					a, b = pushLinear(&c.a, &c.b, a, b, c.normal.Scale(change))
				}
			}
			scatterMotions(motions, &c.a, &c.b, a, b, through)
		}
	}
}
