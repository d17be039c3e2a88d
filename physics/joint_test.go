package physics_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
)

func TestEachJointHoldsWhatItShould(t *testing.T) {
	origin, start := vec(0, 0, 0), vec(1, 0, 0)
	sin, cos := math.Sincos(0.5)
	for name, c := range map[string]struct {
		join func(n facet.INode)
		want facet.Vector3
	}{
		"fixed": {func(n facet.INode) { physics.NewFixedJoint(nil, n) }, start},
		"ball":  {func(n facet.INode) { physics.NewBallJoint(nil, n, origin) }, vec(0, -1, 0)},
		"rope":  {func(n facet.INode) { physics.NewDistanceJoint(nil, n, origin, start, 0, 2) }, vec(0, -2, 0)},
		"hinge": {func(n facet.INode) {
			physics.NewHingeJoint(nil, n, origin, vec(0, 0, -1)).SetLimit(physics.Limit{Axes: physics.AngularX, Min: -1, Max: 0.5})
		}, vec(float32(cos), -float32(sin), 0)},
		"slider": {func(n facet.INode) {
			physics.NewSliderJoint(nil, n, vec(3, 4, 0)).SetLimit(physics.Limit{Axes: physics.LinearX, Min: -5, Max: 1})
		}, vec(-2, -4, 0)},
		"spring": {func(n facet.INode) {
			physics.NewSliderJoint(nil, n, vec(0, 1, 0)).SetDrive(physics.Drive{Axis: physics.LinearX, Position: 2, Stiffness: 10 * gravity, ByMass: true})
		}, vec(1, 1.9, 0)},
		"soft limit": {func(n facet.INode) {
			physics.NewSliderJoint(nil, n, vec(0, 1, 0)).SetLimit(physics.Limit{Axes: physics.LinearX, Min: -1, Max: 1, Stiffness: 10 * gravity})
		}, vec(1, -1.2, 0)},
		"servo": {func(n facet.INode) {
			physics.NewHingeJoint(nil, n, origin, vec(0, 1, 0)).SetDrive(physics.Drive{Axis: physics.AngularX, Position: math.Pi, Stiffness: 100, Damping: 20})
		}, vec(-1, 0, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			b := l.body(ball(0.2), 1, 0, 0)
			b.Node().Rotate(1, 2, 3, 1)
			b.SetMass(2)
			b.SetDamping(2, 2)
			c.join(b.Node())
			l.run(8)
			l.want("the end", b.Node().WorldPosition(), c.want, 0.03)
		})
	}
}

func TestJointsFollowClonesAnchorsAndRemovals(t *testing.T) {
	l := newLab(t)
	rig := facet.NewNode("")
	l.scene.Root.AddChildren(rig)
	post, sign := l.still(cube(1), 0, 0, 0), l.body(cube(1), 0.5, 0, 0) // They overlap, and are let to.
	rig.AddChildren(post, sign.Node())
	joint := physics.NewFixedJoint(post, sign.Node())
	whole, part := rig.Clone(), sign.Node().Clone()
	whole.Move(0, 0, 5)
	part.Move(0, 0, -5)
	l.scene.Root.AddChildren(whole, part)
	copied := physics.BodyOf(whole.Children()[1])
	l.run(1)
	l.wantAt(copied, 0.5, 0, 5, 0.01)
	l.wantAt(physics.BodyOf(part), 0.5, -gravity/2, -5, 0.03)
	l.run(1, func() { post.Move(0, tick, 0) })
	l.run(1)
	l.wantAt(sign, 0.5, 1, 0, 0.01)
	if len(physics.JointsOf(copied.Node())) != 1 || len(l.AppendDebugLines(nil)) != 4 {
		t.Error("want a joint on the clone, and two lines for each")
	}
	post.Move(9, 0, 0)
	joint.Remove()
	whole.Children()[0].Unparent()
	l.run(1)
	l.wantAt(sign, 0.5, 1-gravity/2, 0, 0.03)
	l.wantAt(copied, 0.5, -gravity/2, 5, 0.03)
}

func TestARagdollFallsInOnePiece(t *testing.T) {
	l := newLab(t).withFloor()
	grow := func(parent facet.INode, steps ...facet.Vector3) facet.INode {
		for _, step := range steps {
			bone := facet.NewNode("bone")
			bone.MoveVec(step)
			parent.AddChildren(bone)
			parent = bone
		}
		return parent
	}
	hips := grow(l.scene.Root, vec(0, 1.2, 0))
	chest := grow(hips, vec(0, 0.5, 0))
	grow(chest, vec(0, 0.15, 0), vec(0, 0.25, 0))
	for _, side := range []float32{-1, 1} {
		grow(hips, vec(0.12*side, 0, 0), vec(0, -0.45, 0), vec(0, -0.45, 0))
		grow(chest, vec(0.2*side, 0, 0), vec(0.3*side, 0, 0), vec(0.3*side, 0, 0))
	}
	hips.Rotate(1, 0, 0, 0.3)
	doll, lengths := physics.NewRagdoll(hips, 70), map[facet.INode]float32{}
	var mass float32
	for _, b := range doll.Bodies[1:] {
		lengths[b.Node()], mass = b.Node().LocalPosition().Magnitude(), mass+b.Mass()
	}
	l.run(5)
	for bone, length := range lengths {
		if now, y := bone.LocalPosition().Magnitude(), bone.WorldPosition().Y; math.Abs(float64(now-length)) > 0.005 || y < -0.01 || y > 0.5 {
			t.Errorf("a bone of %v is %v long, at a height of %v", length, now, y)
		}
	}
	if mass += doll.Bodies[0].Mass(); len(doll.Joints) != len(lengths) || len(lengths) < 9 || math.Abs(float64(mass)-70) > 1e-3 {
		t.Errorf("%d bodies and %d joints weigh %v", len(doll.Bodies), len(doll.Joints), mass)
	}
	if doll.Remove(); len(hips.SearchTree().INodes()) != 15 {
		t.Errorf("it leaves\n%s", hips.HierarchyAsString())
	}
}

func TestASlowMotorDoesNotFallAsleep(t *testing.T) {
	l := newLab(t)
	b := l.body(cube(1), 0, 0, 0)
	physics.NewSliderJoint(nil, b.Node(), vec(1, 0, 0)).SetDrive(physics.Drive{Axis: physics.LinearX, Velocity: 0.02, Damping: 100, ByMass: true})
	l.run(5)
	l.wantAt(b, 0.1, 0, 0, 0.002)
}
