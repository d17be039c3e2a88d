package rigid

// This file moves the bodies, by semi-implicit Euler steps. Its ranges are of slots.

// A forcing is what a substep does to a body's velocities: it adds to them, and keeps a fraction.
type forcing struct {
	linear, angular         vec
	keepLinear, keepAngular float32
}

func (s *solver) loadBodies(first, end int) {
	h := s.substep
	for slot := first; slot < end; slot++ {
		b, m := s.world.awake[slot-1], &s.bodies[slot]
		m.inverseMass, m.inverseInertia = b.inverseMasses()
		m.Pose, s.forces[slot] = b.pose, forcing{keepLinear: 1, keepAngular: 1}
		if b.Kind == Dynamic {
			free, gravity := (^b.Locked).flags(), s.world.Gravity.Scale(b.GravityScale)
			b.Velocity, b.Spin = b.Velocity.Mult(free), b.Spin.Mult((^b.Locked >> 3).flags())
			s.forces[slot] = forcing{
				limited(gravity.Mult(free).Add(b.Force.Mult(m.inverseMass)).Scale(h), 1e4), limited(m.inverseInertia.times(b.Torque).Scale(h), 1e4),
				1 / (1 + h*b.LinearDamping), 1 / (1 + h*b.AngularDamping),
			}
		}
		s.motions[slot], s.shifts[slot] = motion{linear: b.Velocity, angular: b.Spin}, motion{}
	}
}

func (s *solver) accelerate(first, end int) {
	forces := s.forces[first:end]
	for i, motions := 0, s.motions[first:end]; i < len(motions); i++ {
		m, f := &motions[i], &forces[i]
		m.linear, m.angular = m.linear.Add(f.linear).Scale(f.keepLinear), m.angular.Add(f.angular).Scale(f.keepAngular)
	}
}

func (s *solver) advance(first, end int) {
	shifts, h := s.shifts[first:end], s.substep
	for i, motions := 0, s.motions[first:end]; i < len(motions); i++ {
		m, shift := &motions[i], &shifts[i]
		shift.linear, shift.angular = shift.linear.Add(m.linear.Scale(h)), shift.angular.Add(m.angular.Scale(h))
	}
}

func (s *solver) storeBodies(w *worker, first, end int) {
	duration := s.world.duration
	for slot := first; slot < end; slot++ {
		b, shift := s.world.awake[slot-1], &s.shifts[slot]
		b.Velocity, b.Spin, b.previous = s.motions[slot].linear, s.motions[slot].angular, b.pose
		b.limitSpeeds()
		moved, turn := limited(shift.linear, 1e4), limited(shift.angular, 6)
		if b.Kind == Dynamic {
			moved = s.world.backstop(w, b, moved)
		}
		b.pose = Pose{b.pose.Position.Add(moved), turned(b.pose.Rotation, turn).Unit()}
		b.updateFrame()
		travel := length(moved) + length(turn)*b.reach
		b.overshoot = max(travel-b.travel, 0)
		speed := max(length(b.Velocity)+length(b.Spin)*b.extent, travel/duration/2)
		if b.rest += duration; speed > sleepSpeed || b.Kind == Kinematic && speed > 0 {
			b.rest = 0
		}
	}
}
