package physics_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
)

func TestMassComesFromTheShapes(t *testing.T) {
	l := newLab(t)
	l.Gravity = facet.Vector3{}
	box, capsule := l.body(facet.NewBoundingAABB("", 1, 2, 3), 0, 0, 0), l.body(facet.NewBoundingCapsule("", 4, 1), 9, 0, 0)
	dumbbell, far := l.body(ball(1), -9, 0, 0), ball(1)
	far.Move(0, 4, 0)
	dumbbell.Node().AddChildren(far)
	box.Node().SetLocalScale(2, -1, 1)
	box.ApplyAngularImpulse(vec(1300, 0, 0)) // 1,200 kg × (2² + 3²)/12.
	dumbbell.ApplyImpulseAt(vec(0, 0, 800*math.Pi/3), vec(-9, 2, 0))
	l.Update(0)
	l.want("the masses", vec(box.Mass(), capsule.Mass(), dumbbell.Mass()), vec(1200, 100*math.Pi*(2+4.0/3), 800*math.Pi/3), 0.1)
	l.want("the box's spin", box.AngularVelocity(), vec(1, 0, 0), 1e-3)
	l.want("the centre", dumbbell.CenterOfMass(), vec(-9, 2, 0), 1e-4)
	l.want("a point's velocity", dumbbell.VelocityAt(vec(-9, 0, 0)), vec(0, 0, 1), 1e-4)
}

func TestForcesAndNodesKeepTimeAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{24, 60, 144} {
		l := newLab(t)
		l.Gravity = facet.Vector3{}
		pushed, coasting := l.body(ball(1), 0, 0, 0), l.body(ball(1), 0, 9, 0)
		pushed.SetMass(2)
		coasting.SetVelocity(vec(3, 0, 0))
		for frame := range rate {
			pushed.ApplyForce(vec(0, 0, 10))
			l.Update(1 / float32(rate))
			l.wantAt(coasting, 3*float32(frame+1)/float32(rate), 9, 0, 1e-3)
		}
		l.want("the velocity", pushed.Velocity(), vec(0, 0, 5), 5*tick) // The last of it may wait for a step.
	}
}

func TestLocksDampingAndGravityScale(t *testing.T) {
	l := newLab(t)
	locked, damped := l.body(cube(1), 0, 0, 0), l.body(cube(1), 9, 0, 0)
	locked.LockAxes(physics.LinearY | physics.AngularX | physics.AngularZ)
	locked.SetVelocity(vec(1, 1, 0))
	locked.SetAngularVelocity(vec(1, 1, 1))
	damped.SetGravityScale(0)
	damped.SetDamping(1, 2)
	damped.SetVelocity(vec(0, 0, 1))
	l.run(1)
	l.wantAt(locked, 1, 0, 0, 1e-3)
	l.want("the spin", locked.AngularVelocity(), vec(0, 1, 0), 1e-4)
	l.want("the velocity", damped.Velocity(), vec(0, 0, 1/math.E), 2e-3)
}

func TestAStackSleepsAndWakesWhenItsSupportGoes(t *testing.T) {
	l := newLab(t).withFloor()
	lower, upper := l.body(cube(1), 0, 0.5, 0), l.body(cube(1), 0.1, 1.5, 0)
	l.run(1)
	if !lower.Asleep() || !upper.Asleep() {
		t.Error("they are awake")
	}
	if hit, _ := l.scene.Raycast(vec(0, 9, 0), vec(0, 0, 0), nil); physics.BodyOf(hit.Object) != upper {
		t.Error("a ray misses the upper one")
	}
	lower.Node().Unparent()
	l.run(2)
	l.wantAt(upper, 0.1, 0.5, 0, 0.01)
	l.scene.FindNode("Floor").Move(0, -1, 0)
	l.run(2)
	l.wantAt(upper, 0.1, -0.5, 0, 0.01)
	upper.Node().SetWorldPosition(5, 0, 0)
	l.run(1)
	l.wantAt(upper, 5, -0.5, 0, 0.01)
	upper.Remove()
	l.scene.FindNode("Floor").Unparent()
	node := l.scene.Root.Children()[1]
	l.run(1)
	l.want("what has no body", node.WorldPosition(), vec(5, -0.5, 0), 0.01)
}

type crate struct{ *facet.Node }

func TestClonesAndReplacementsKeepTheirBodies(t *testing.T) {
	l := newLab(t).withFloor()
	original := l.body(cube(1), 0, 0.5, 0)
	original.SetMass(7)
	physics.SetSurface(original.Node(), physics.Surface{FrictionCombine: physics.Minimum})
	l.run(1)
	clone := original.Node().Clone()
	clone.Move(0, 0, 3)
	l.scene.Root.AddChildren(clone)
	original.Node().ReplaceWith(&crate{facet.NewNode("")})
	copied := physics.BodyOf(clone)
	for _, b := range []*physics.Body{original, copied} {
		b.ApplyImpulse(vec(14, 0, 0))
	}
	l.run(1)
	l.wantAt(original, 2, 0.5, 0, 0.01)
	l.wantAt(copied, 2, 0.5, 3, 0.01)

	again := l.scene.Clone()
	second := &lab{t, physics.NewWorld(again), again}
	second.run(1)
	second.wantAt(physics.BodyOf(again.Root.Children()[2]), 4, 0.5, 3, 0.01)
	l.wantAt(copied, 2, 0.5, 3, 0.01)
}

func TestABodyBelowAnotherGoesItsOwnWay(t *testing.T) {
	l := newLab(t).withFloor()
	parent, child := l.body(ball(0.5), 0, 0.5, 0), l.body(cube(1), 0, 0.5, 3)
	parent.Node().SetLocalScale(2, 2, 2)
	parent.Node().Move(0, 0.5, 0)
	child.Node().Reparent(parent.Node(), true)
	l.run(1)
	parent.SetVelocity(vec(3, 0, 0))
	l.run(1)
	l.wantAt(child, 0, 0.5, 3, 0.01)
	if parent.Node().WorldPosition().X < 2 || !child.Asleep() {
		t.Error("the parent has not rolled away, or the child is awake")
	}
}

func TestAKinematicBodyFollowsItsNodeAndCarriesItsLoad(t *testing.T) {
	l := newLab(t)
	tray, load := l.body(sheet(2, level), 0, 0, 0), l.body(cube(1), 0, 0.5, 0)
	tray.SetMotion(physics.Kinematic)
	l.run(1)
	l.run(2, func() { tray.Node().Move(0.5*tick, 0.25*tick, 0) })
	l.run(1)
	l.wantAt(tray, 1, 0.5, 0, 1e-4)
	l.wantAt(load, 1, 1, 0, 0.03)
	if !load.Asleep() {
		t.Error("the load is awake")
	}
}

func TestInstancesAreSolidUntilTheyGo(t *testing.T) {
	l := newLab(t).withFloor()
	pillars := facet.NewInstances("", cube(1))
	for i := range 1000 {
		pillars.Add(facet.NewMatrix4Translate(float32(3*i), 0.5, 0))
	}
	l.scene.Root.AddChildren(pillars)
	first, second := l.body(cube(0.5), 3, 2, 0), l.body(cube(0.5), 6, 2, 0)
	l.run(2)
	pillars.Remove(1)
	l.run(2)
	l.wantAt(first, 3, 0.25, 0, 0.02)
	l.wantAt(second, 6, 1.25, 0, 0.02)
}

func TestEventsTellOfContactsAndTriggers(t *testing.T) {
	l := newLab(t).withFloor()
	gate := cube(1)
	gate.SetTrigger(true)
	l.still(gate, 0, 3, 0)
	b := l.body(ball(0.5), 0, 5.5, 0)
	var contacts []physics.ContactEvent
	var entered []bool
	collect := func() {
		contacts = append(contacts, l.Contacts()...)
		for _, e := range l.Triggers() {
			entered = append(entered, e.Entered)
		}
	}
	l.run(3, collect)
	b.Node().Unparent()
	l.run(0.1, collect)
	if len(contacts) != 2 || !contacts[0].Began || contacts[1].Began || contacts[0].A.Name() != "Floor" || !slices.Equal(entered, []bool{true, false}) {
		t.Fatalf("the contacts are %+v, and the triggers %v", contacts, entered)
	}
	l.want("the point", contacts[0].Point, vec(0, 0, 0), 0.01)
	l.want("the blow", contacts[0].Normal.Scale(contacts[0].Speed), vec(0, float32(math.Sqrt(2*gravity*5)), 0), 0.2)
}

func TestBadNumbersPanicAndHugeOnesDoNotSpread(t *testing.T) {
	l := newLab(t).withFloor()
	b, other, lost := l.body(cube(1), 0, 0.5, 0), l.body(cube(1), 0, 1.5, 0), l.body(cube(1), 900, 0, 900)
	nan := float32(math.NaN())
	for _, call := range []func(){
		func() { b.SetMass(-1) }, func() { b.SetMass(nan) }, func() { b.SetVelocity(vec(nan, 0, 0)) }, func() { b.ApplyForceAt(vec(1, 0, 0), vec(nan, 0, 0)) },
		func() { b.SetDamping(0, -1) }, func() { l.Update(nan) }, func() { physics.SetSurface(b.Node(), physics.Surface{Friction: nan}) },
		func() { physics.NewHingeJoint(nil, b.Node(), vec(0, 0, 0), vec(0, 0, 0)) }, func() { physics.NewBody(l.scene.Root, physics.Dynamic) },
		func() { physics.NewJoint(nil, b.Node(), physics.Limit{Axes: physics.LinearX, Min: 1}) },
	} {
		wantPanic(t, call)
	}
	l.run(0.1)
	lost.Node().SetLocalPosition(nan, 0, 0)
	l.run(0.5, func() {
		b.ApplyForceAt(vec(3e38, 3e38, 0), vec(9, 9, 9))
		b.ApplyImpulse(vec(0, 3e38, 0))
	})
	for _, body := range []*physics.Body{b, other, lost} {
		if p := body.Node().WorldPosition(); !p.Add(body.Velocity()).IsFinite() {
			t.Errorf("a body is at %v, moving at %v", p, body.Velocity())
		}
	}
}

// heap returns where some bodies and a chain end on a rolling mesh.
func heap(t *testing.T, cores int) (ends []facet.Matrix4) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	l := newLab(t)
	l.still(sheet(9, func(x, z float32) float32 { return 0.02 * (x*x + z*z) }), 0, 0, 0)
	bodies := l.pour(11, vec(0, 1, 0))
	for i := range 40 {
		physics.NewBallJoint(bodies[i].Node(), bodies[i+121].Node(), bodies[i].Node().WorldPosition())
	}
	l.run(1.25)
	for _, b := range bodies {
		if ends = append(ends, b.Node().Transform()); b.Node().WorldPosition().Y < 0.15 {
			t.Errorf("a body has sunk to %v", b.Node().WorldPosition())
		}
	}
	return ends
}

func TestAnyNumberOfCoresGivesTheSameBits(t *testing.T) {
	if !slices.Equal(heap(t, 1), heap(t, 3)) {
		t.Error("they differ")
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	l := newLab(t)
	l.NoSleep = true
	l.still(sheet(4, level), 0, 0, 0)
	bodies := l.pour(2, vec(0, 0, 0))
	for _, b := range bodies {
		b.SetDamping(1, 3)
	}
	motor := physics.NewHingeJoint(nil, l.body(cube(1), 0, 9, 0).Node(), vec(0, 9, 0), vec(0, 1, 0))
	var speed float32
	work := func() {
		speed += 0.01
		motor.SetDrive(physics.Drive{Axis: physics.AngularX, Velocity: speed, Damping: 100})
		bodies[0].ApplyForce(vec(0, -1, 0))
	}
	l.run(6, work)
	if n := testing.AllocsPerRun(20, func() { l.run(tick, work) }); n > 0 {
		t.Errorf("it allocates %v times", n)
	}
}

func TestABodyCanMoveToAnotherWorld(t *testing.T) {
	from, to := newLab(t), newLab(t).withFloor()
	b := from.body(cube(1), 0, 3, 0)
	from.run(0.1)
	to.scene.Root.AddChildren(b.Node())
	to.run(2, func() { from.Update(tick) })
	to.wantAt(b, 0, 0.5, 0, 0.01)
}

func TestAPlatformCarriesItsLoadAtAnyFrameRateEvenAsItsChild(t *testing.T) {
	for _, rate := range []int{50, 75, 144} {
		l := newLab(t)
		tray, load, child := l.body(facet.NewBoundingOBB("", 9, 1, 9), 0, -0.5, 0), l.body(cube(1), 0, 0.5, 2), l.body(cube(1), 0, 0.5, -2)
		tray.SetMotion(physics.Kinematic)
		child.Node().Reparent(tray.Node(), true)
		l.run(1)
		for frame := range 4 * rate {
			tray.Node().MoveVec(vec(2, 1, 0).Scale(min(float32(frame)/float32(rate), 1) / float32(rate)))
			l.Update(1 / float32(rate))
		}
		for _, b := range []*physics.Body{load, child} {
			offset := b.Node().WorldPosition().Sub(tray.Node().WorldPosition())
			l.want("the offset", offset.Abs(), vec(0, 1, 2), 0.06)
		}
	}
}

func TestAKinematicBodyThatJumpsThrowsNothing(t *testing.T) {
	for _, height := range []float32{0.2, 0.9} { // 12 m/s needs the call, and 54 does not.
		l := newLab(t)
		lift, load := l.body(facet.NewBoundingOBB("", 9, 2, 9), 0, -1, 0), l.body(cube(1), 0, 0.5, 0)
		lift.SetMotion(physics.Kinematic)
		l.run(1)
		if lift.Node().Move(0, height, 0); height < 0.5 {
			lift.Teleport()
		}
		l.run(1)
		l.wantAt(load, 0, 0.5+height, 0, 0.02)
	}
}
