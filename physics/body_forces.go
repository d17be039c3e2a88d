package physics

import "github.com/facet3d/facet"

// Velocity returns that of the centre of mass.
func (b *Body) Velocity() facet.Vector3 { return b.sim.Velocity }

// SetVelocity sets that. No body goes faster than 2,000 m/s.
func (b *Body) SetVelocity(velocity facet.Vector3) {
	b.sim.Velocity, b.isDriven = finite(velocity), false
	b.Wake()
}

// AngularVelocity returns the axis of the body's spin, as long as its radians a second.
func (b *Body) AngularVelocity() facet.Vector3 { return b.sim.Spin }

// SetAngularVelocity sets that. No body spins faster than 200 radians a second.
func (b *Body) SetAngularVelocity(spin facet.Vector3) {
	b.sim.Spin, b.isDriven = finite(spin), false
	b.Wake()
}

// VelocityAt returns the velocity of the body's point that is at a position.
func (b *Body) VelocityAt(position facet.Vector3) facet.Vector3 {
	return b.sim.Velocity.Add(b.sim.Spin.Cross(position.Sub(b.CenterOfMass())))
}

// ApplyForce adds a force at the centre of mass, for the time of the next update.
func (b *Body) ApplyForce(force facet.Vector3) { b.push(wrench{linear: finite(force)}) }

// ApplyForceAt is ApplyForce at a position.
func (b *Body) ApplyForceAt(force, position facet.Vector3) { b.push(b.wrenchAt(force, position)) }

// ApplyTorque adds a torque for the time of the next update.
func (b *Body) ApplyTorque(torque facet.Vector3) { b.push(wrench{angular: finite(torque)}) }

// ApplyImpulse changes the body's momentum at once, or else as soon as a world has taken it up.
func (b *Body) ApplyImpulse(impulse facet.Vector3) { b.strike(wrench{linear: finite(impulse)}) }

// ApplyImpulseAt is ApplyImpulse at a position.
func (b *Body) ApplyImpulseAt(impulse, position facet.Vector3) {
	b.strike(b.wrenchAt(impulse, position))
}

// ApplyAngularImpulse is ApplyImpulse for its angular momentum.
func (b *Body) ApplyAngularImpulse(impulse facet.Vector3) { b.strike(wrench{angular: finite(impulse)}) }

func (b *Body) wrenchAt(linear, position facet.Vector3) wrench {
	w := wrench{linear: finite(linear), angular: finite(position).Sub(b.CenterOfMass()).Cross(linear)}
	if b.world == nil || b.isNew {
		w.offCentre = linear
	}
	return w
}

func (w *wrench) add(other wrench) {
	*w = wrench{w.linear.Add(other.linear), w.angular.Add(other.angular), w.offCentre.Add(other.offCentre)}
}

// recentre takes the moments about the centre of mass, given the origin's offset from that.
func (w *wrench) recentre(origin facet.Vector3) {
	*w = wrench{linear: w.linear, angular: w.angular.Add(origin.Cross(w.offCentre))}
}

func (b *Body) push(force wrench) {
	b.force.add(force)
	if b.world != nil && b.force != (wrench{}) {
		b.Wake()
		b.listPushed()
	}
}

func (b *Body) listPushed() {
	if !b.isPushed {
		b.isPushed, b.world.pushed = true, append(b.world.pushed, b)
	}
}

// bankForces turns the forces into their impulse over some time, so that they count alike at any frame rate.
func (b *Body) bankForces(seconds float32) {
	b.banked.add(wrench{linear: b.force.linear.Scale(seconds), angular: b.force.angular.Scale(seconds)})
	b.force = wrench{}
}

func (b *Body) strike(impulse wrench) {
	b.waiting.add(impulse)
	if b.world != nil && !b.isNew && !b.isReshaped && b.waiting != (wrench{}) {
		b.sim.ApplyImpulse(b.waiting.linear, b.waiting.angular)
		b.waiting = wrench{}
		b.Wake()
	}
}
