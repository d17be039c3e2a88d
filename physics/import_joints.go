package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/facet3d/facet"
)

type jointJSON struct {
	Limits []limitJSON
	Drives []driveJSON
}

type limitJSON struct {
	LinearAxes, AngularAxes []int
	Min, Max, Stiffness     *float32
	Damping                 float32
}

type driveJSON struct {
	Type, Mode                                         string
	Axis                                               int
	MaxForce                                           *float32
	PositionTarget, VelocityTarget, Stiffness, Damping float32
}

// axesOf returns some axes counted from a first, or ones that no joint has if a number is out of range.
func axesOf(first Axes, numbers ...int) (axes Axes) {
	for _, number := range numbers {
		if number < 0 || number > 2 {
			return math.MaxUint8
		}
		axes |= first << number
	}
	return axes
}

func (in *limitJSON) limit() Limit {
	infinity := float32(math.Inf(1))
	l := Limit{
		Axes: axesOf(LinearX, in.LinearAxes...) | axesOf(AngularX, in.AngularAxes...),
		Min:  valueOr(in.Min, -infinity), Max: valueOr(in.Max, infinity), Stiffness: valueOr(in.Stiffness, 0), Damping: in.Damping,
	}
	if in.Stiffness != nil && l.Stiffness == 0 { // To a Limit, that would mean a hard one.
		l.Stiffness = 1e-9
	}
	return l
}

func (in *driveJSON) drive() Drive {
	d := Drive{
		Axis: axesOf(map[string]Axes{"linear": LinearX, "angular": AngularX}[in.Type], in.Axis), ByMass: in.Mode == "acceleration",
		Position: in.PositionTarget, Velocity: in.VelocityTarget, Stiffness: in.Stiffness, Damping: in.Damping, MaxForce: valueOr(in.MaxForce, 0),
	}
	if in.MaxForce != nil && d.MaxForce == 0 {
		return Drive{Axis: d.Axis}
	}
	return d
}

// mostRules is how many limits a joint can have, and drives.
const mostRules = 32

func (in *jointJSON) rules() (limits []Limit, drives []Drive, err error) {
	if max(len(in.Limits), len(in.Drives)) > mostRules {
		return nil, nil, fmt.Errorf("it has more than %d limits or drives", mostRules)
	}
	for i := range in.Limits {
		if limits = append(limits, in.Limits[i].limit()); !limits[i].isSound() {
			return nil, nil, fmt.Errorf("limit %d needs linear or angular axes from 0 to 2, a min that is not above its max, and no negative spring", i)
		}
	}
	for i := range in.Drives {
		if drives = append(drives, in.Drives[i].drive()); !drives[i].isSound() {
			return nil, nil, fmt.Errorf("drive %d needs a type of linear or angular, an axis from 0 to 2, and no negative spring or force", i)
		}
	}
	return limits, drives, nil
}

func (im *importer) planJoint(n facet.INode, connected, index *int, collide bool) error {
	in, err := item(im.file.PhysicsJoints, "physics joint", index)
	if err != nil {
		return err
	}
	limits, drives, err := in.rules()
	if err != nil {
		return fmt.Errorf("physics joint %d: %w", *index, err)
	}
	if connected == nil {
		return errors.New("its joint has no connectedNode")
	}
	other := im.nodes[*connected]
	if other == nil {
		return fmt.Errorf("its joint's connectedNode %d is not in its scene", *connected)
	}
	if !(n.WorldPosition().Magnitude()+other.WorldPosition().Magnitude() < farthest) {
		return errors.New("its joint is too far from the origin")
	}
	im.plan(func() {
		j := NewJoint(n, other, limits...)
		j.drives, j.collides = drives, collide
	})
	return nil
}
