package rigid

import (
	"math/bits"
	"slices"
)

// A Limit keeps a measure of B's frame in A's between two bounds, which may be infinite. With one axis that is an offset or an
// angle. With more it is a distance, the angle of a cone about the other axis, or the whole angle.
type Limit struct {
	Axes               Axes // Linear or angular.
	Min, Max           float32
	Stiffness, Damping float32 // With no stiffness it is hard.
}

// A Drive is a damped spring on one axis, towards a position and a velocity.
type Drive struct {
	Axis               Axes
	Position, Velocity float32
	Stiffness, Damping float32
	MaxForce           float32 // It may be infinite.
	ByMass             bool    // The stiffness and the damping are for each unit of effective mass.
}

// A Joint constrains a frame on one body to a frame on another.
type Joint struct {
	A, B           *Body
	FrameA, FrameB Pose // In their own spaces.
	Collide        bool
	Exempt         []*Body // Static ones that count as the static body that it is fixed to.

	rows      []constraint // The equalities first.
	locks     int
	connected bool
	motorized bool // It keeps its bodies awake, however slowly it turns them.
}

// A constraint is one row of a joint.
type constraint struct {
	Drive    // Its axes may be several.
	role     role
	min, max float32
	impulse  float32
}

type role uint8

const (
	locking role = iota
	limiting
	driving
)

// Define sets what a joint does. It keeps its warm start if only numbers change.
func (j *Joint) Define(limits []Limit, drives []Drive) {
	var memory [12]constraint
	rows := memory[:0]
	for _, l := range limits {
		row := constraint{Drive: Drive{Axis: l.Axes, Stiffness: l.Stiffness, Damping: l.Damping}, role: limiting, min: l.Min, max: l.Max}
		coincide := bits.OnesCount8(uint8(l.Axes)) > 1 && l.Max <= 0 // A distance of 0 has no direction, so each axis is held.
		if coincide {
			row.min, row.max = 0, 0
		}
		if row.min == row.max && l.Stiffness == 0 {
			row.role = locking
		}
		for axes := l.Axes; axes != 0; axes &^= row.Axis {
			if coincide {
				row.Axis = axes & -axes
			}
			rows = append(rows, row)
		}
	}
	j.motorized = false
	for _, d := range drives {
		if d.Stiffness+d.Damping > 0 {
			j.motorized = j.motorized || d.Velocity*d.Damping != 0
			rows = append(rows, constraint{Drive: d, role: driving})
		}
	}
	slices.SortStableFunc(rows, func(a, b constraint) int { return int(a.role) - int(b.role) })
	j.locks = 0
	for i := range rows {
		if i < len(j.rows) && j.rows[i].Axis == rows[i].Axis && j.rows[i].role == rows[i].role {
			rows[i].impulse = j.rows[i].impulse
		}
		if rows[i].role == locking {
			j.locks++
		}
	}
	j.rows = append(j.rows[:0], rows...)
}

func (j *Joint) other(b *Body) *Body {
	if j.A == b {
		return j.B
	}
	return j.A
}

// mover returns a body of the joint that is dynamic, if one is.
func (j *Joint) mover() *Body {
	if j.B.Kind == Dynamic {
		return j.B
	}
	return j.A
}

// Connect adds a joint between two different bodies.
func (w *World) Connect(j *Joint) {
	j.connected = true
	for _, b := range [...]*Body{j.A, j.B} {
		b.joints = append(b.joints, j)
		w.Wake(b)
		for _, p := range slices.Backward(b.pairs) {
			if !mayCollide(p.a, p.b) {
				w.removePair(p)
			}
		}
	}
}

// Disconnect removes a joint, if it is in the world.
func (w *World) Disconnect(j *Joint) {
	if !j.connected {
		return
	}
	j.connected = false
	for _, b := range [...]*Body{j.A, j.B} {
		b.joints = slices.DeleteFunc(b.joints, func(k *Joint) bool { return k == j })
		w.Wake(b)
		for _, s := range b.shapes {
			w.broad.noteMoved(s)
		}
	}
}

// Connected reports whether the joint is in the world.
func (j *Joint) Connected() bool { return j.connected }
