package rigid

import "github.com/facet3d/facet/internal/lane"

// A jointBatch is eight joints, each of which is some rows of a Jacobian.
type jointBatch struct {
	a, b         bodyLanes
	first, count int32 // Its rows.
	locks        int32 // How many of those, from the first, are equalities in any lane.
}

// A jointRow wants its rate plus its bias to be 0, with an impulse between two bounds.
type jointRow struct {
	direction lane.Vec3
	angularJacobian
	bias, impulse lane.Float
	least, most   lane.Float

	// It gives way by softness for each unit of impulse, and by relative times its own compliance.
	softness, relative lane.Float

	locked     lane.Float // 1 for an equality.
	lasting    lane.Float // 1 if its bias and its softness hold while relaxing too.
	compliance lane.Float // Its inverse effective mass.
}

// prepareJointsKernel completes a batch's rows. It makes each orthogonal to the equalities before it, by Gram-Schmidt in the metric
// of the masses. So one iteration solves a joint's equalities exactly, and its limits and motors do not disturb them.
//
//lane:kernel
func prepareJointsKernel(c *jointBatch, rows []jointRow, bodies []massProperties) {
	a, b := gatherMasses(bodies, c.a.slots), gatherMasses(bodies, c.b.slots)
	c.a.inverseMass, c.b.inverseMass = a.inverseMass, b.inverseMass
	inverseMass := a.inverseMass.Add(b.inverseMass)
	for i := range rows {
		r := &rows[i]
		direction, armA, armB, bias := r.direction, r.armA, r.armB, r.bias
		var removed lane.Float
		for k := 0; k < i && k < int(c.locks); k++ {
			lock := &rows[k]
			coupling := direction.Mul(inverseMass).Dot(lock.direction).Add(armA.Dot(lock.turnA)).Add(armB.Dot(lock.turnB))
			share := coupling.Mul(inverse(lock.compliance)).Mul(lock.locked)
			direction, armA, armB = direction.Sub(lock.direction.Scale(share)), armA.Sub(lock.armA.Scale(share)), armB.Sub(lock.armB.Scale(share))
			bias, removed = bias.Sub(lock.bias.Mul(share).Mul(r.locked)), removed.Add(coupling.Mul(share))
		}
		l := newAngularJacobian(a, b, armA, armB)
		compliance := direction.Mul(inverseMass).Dot(direction).Add(l.coupling(l))
		independent := removed.Scale(1e-9).Less(compliance)
		compliance = independent.Select(compliance, lane.Float{})
		r.direction, r.angularJacobian, r.bias, r.compliance = direction, l, bias, compliance
		r.softness = r.softness.Add(r.relative.Mul(compliance))
		r.least, r.most = independent.Select(r.least, lane.Float{}), independent.Select(r.most, lane.Float{})
	}
}

// A jointPass is what solveJoints is to do.
const (
	warmJoints = iota
	pushJoints
	relaxJoints
)

// solveJointsKernel warm starts some joints, or is one iteration of sequential impulses. The equalities come last, and so hold best.
//
//lane:kernel
func solveJointsKernel(batches []jointBatch, rows []jointRow, motions []motion, through *spill, pass int) {
	for k := range batches {
		c := &batches[k]
		a, b := gatherMotions(motions, c.a.slots), gatherMotions(motions, c.b.slots)
		for i := int(c.count) - 1; i >= 0; i-- {
			r := &rows[int(c.first)+i]
			impulse := r.impulse
			var applied lane.Float
			if pass != warmJoints {
				applied = impulse
				yielding := lane.SplatMask(pass == relaxJoints).Select(r.lasting, lane.Splat(1))
				softness := r.softness.Mul(yielding)
				excess := b.linear.Sub(a.linear).Dot(r.direction).Add(r.rate(a, b)).Add(r.bias.Mul(yielding)).Add(softness.Mul(impulse))
				impulse = impulse.Sub(excess.Mul(inverse(r.compliance.Add(softness))))
			}
			impulse = impulse.Max(r.least).Min(r.most)
			r.impulse = impulse
			a, b = r.push(a, b, impulse.Sub(applied))
			a, b = pushLinear(&c.a, &c.b, a, b, r.direction.Scale(impulse.Sub(applied)))
		}
		scatterMotions(motions, &c.a, &c.b, a, b, through)
	}
}
