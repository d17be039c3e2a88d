package physics_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
)

func TestNothingBumpsAtTheSeamsOfAFloor(t *testing.T) {
	floors := map[string]func(l *lab){
		"triangles": func(l *lab) { l.still(sheet(8, level), 0, 0, 0) },
		"boxes":     func(l *lab) { tile(l, cube(2)) },
		"kit":       func(l *lab) { tile(l, facet.NewBoundingTriangles("", facet.NewCubeMesh())) },
	}
	for name, lay := range floors {
		for _, shape := range []facet.INode{cube(0.5), ball(0.25), facet.NewBoundingCapsule("", 0.5, 0.25)} {
			t.Run(name+"/"+string(shape.Type()), func(t *testing.T) {
				l := newLab(t)
				lay(l)
				physics.SetSurface(l.scene.Root, physics.Surface{})
				b := l.body(shape, -6, 0.25, 0.3)
				b.Node().Rotate(0, 1, 0, 0.4)
				l.run(0.2)
				b.SetVelocity(vec(6, 0, 0))
				l.run(2, func() { l.want("the velocity", b.Velocity(), vec(6, 0, 0), 0.05) })
			})
		}
	}
}

// tile lays a row of blocks that are 2 across.
func tile(l *lab, block facet.INode) {
	for i := range 9 {
		l.still(block.Clone(), float32(2*i-8), -1, 0)
	}
}

func TestAFastBodyHitsWhatIsInItsWayAndNothingElse(t *testing.T) {
	for _, wall := range []facet.INode{sheet(1, level), facet.NewBoundingOBB("", 2, 0.01, 2)} {
		l := newLab(t)
		l.Gravity = facet.Vector3{}
		l.still(wall, 0, 0, 0)
		round, square, passing := l.body(ball(0.03), 0.4, 7.3, 0), l.body(cube(0.06), -0.5, 7.7, 0.5), l.body(ball(0.03), 1.06, 7.5, 0)
		for _, b := range []*physics.Body{round, square, passing} {
			b.SetVelocity(vec(0, -300, 0))
		}
		l.run(0.1)
		l.wantAt(round, 0.4, 0.03, 0, 0.01)
		l.wantAt(square, -0.5, 0.03, 0.5, 0.1)
		l.wantAt(passing, 1.06, 7.5-30, 0, 0.01)
	}
}

func TestFrictionIsCoulombs(t *testing.T) {
	const slope = 0.5 // Its tangent is 0.546.
	for static, acceleration := range map[float32]float64{0.6: 0, 0.5: gravity * (math.Sin(slope) - 0.3*math.Cos(slope))} {
		l := newLab(t).withFloor()
		l.Gravity = vec(float32(math.Sin(slope)), -float32(math.Cos(slope)), 0).Scale(gravity)
		physics.SetSurface(l.scene.Root, physics.Surface{Friction: 0.3, StaticFriction: static})
		b := l.body(facet.NewBoundingOBB("", 1, 0.2, 1), 0, 0.1, 0)
		l.run(2)
		l.want("the velocity", b.Velocity(), vec(2*float32(acceleration), 0, 0), 0.4)
	}
}

func TestABounceKeepsItsShareOfSpeedAndAFilterLetsThrough(t *testing.T) {
	l := newLab(t).withFloor()
	l.Gravity = facet.Vector3{}
	bouncy, ghost := l.body(cube(1), 0, 1, 0), l.body(cube(1), 5, 1, 0)
	physics.SetSurface(bouncy.Node(), physics.Surface{Restitution: 0.5, RestitutionCombine: physics.Maximum})
	physics.SetSurface(ghost.Node(), physics.Surface{Ignores: 1})
	bouncy.SetVelocity(vec(0, -4, 0))
	ghost.SetVelocity(vec(0, -4, 0))
	l.run(1)
	l.want("the bounce", bouncy.Velocity(), vec(0, 2, 0), 0.05)
	l.wantAt(ghost, 5, -3, 0, 1e-3)
}

func TestBodiesThatStartInsideEachOtherComeApart(t *testing.T) {
	kinds := []facet.INode{cube(1), ball(0.5), facet.NewBoundingCapsule("", 1.5, 0.5), facet.NewBoundingTriangles("", facet.NewIcosphereMesh(1))}
	for _, first := range kinds {
		for _, second := range kinds {
			l := newLab(t)
			l.Gravity = facet.Vector3{}
			a, b := l.body(first.Clone(), 0, 0, 0), l.body(second.Clone(), 0, 0, 0)
			l.run(1.5)
			if d := a.Node().DistanceTo(b.Node()); !(0.97 < d && d < 3) {
				t.Errorf("%s and %s are %v apart", first.Type(), second.Type(), d)
			}
		}
	}
}

func TestAPlankCarriesMoreBodiesThanThereAreColours(t *testing.T) {
	l := newLab(t).withFloor()
	l.body(facet.NewBoundingOBB("", 10, 0.2, 10), 0, 0.1, 0)
	var loads []*physics.Body
	for i := range 64 {
		loads = append(loads, l.body(cube(0.4), float32(i%8)-3.5, 0.4, float32(i/8)-3.5))
	}
	l.run(1)
	for i, b := range loads {
		l.wantAt(b, float32(i%8)-3.5, 0.4, float32(i/8)-3.5, 0.01)
	}
}

func TestACharacterPushesWhatItCanAndStandsOnBodies(t *testing.T) {
	for mass, moves := range map[float32]bool{30: true, 1000: false} { // Friction is 180 N, or 5,900.
		l := newLab(t).withFloor()
		crate, node := l.body(cube(1), 1.5, 0.5, 0), facet.NewNode("")
		crate.SetMass(mass)
		l.scene.Root.AddChildren(node)
		c := physics.NewCharacter(l.World, node, 1.8, 0.3)
		l.run(3, func() { c.Move(vec(2*tick, -0.1, 0)) })
		if x := crate.Node().WorldPosition().X; moves && x < 5 || !moves && x > 1.51 {
			t.Errorf("a crate of %v kg has come to %v", mass, x)
		}
		l.run(1)
		top := crate.Node().WorldPosition().Add(vec(0, 0.5, 0))
		node.SetWorldPositionVec(top.Add(vec(0, 0.3, 0)))
		l.run(2, func() { c.Move(vec(0, -0.1, 0)) })
		if l.want("its feet", node.WorldPosition(), top, 0.02); !crate.Asleep() {
			t.Errorf("a crate of %v kg stays awake under it", mass)
		}
	}
}

func TestWhatIsStruckOrDeflectedStaysBeforeAWall(t *testing.T) {
	for _, wall := range []facet.INode{sheet(2, level), facet.NewBoundingOBB("", 4, 0.01, 4)} {
		l := newLab(t).withFloor()
		l.Gravity = facet.Vector3{}
		physics.SetSurface(l.scene.Root, physics.Surface{})
		l.still(wall, 0, 2, 0).Rotate(0, 0, 1, math.Pi/2)
		struck, hammer, skimming := l.body(ball(0.05), -0.4, 2, 1), l.body(ball(0.05), -0.6, 2, 1), l.body(ball(0.05), -1, 0.2, -1)
		hammer.SetVelocity(vec(200, 0, 0))
		physics.SetSurface(hammer.Node(), physics.Surface{Ignores: 2})
		wall.(facet.IBoundingObject).SetCollisionMask(2)
		skimming.SetVelocity(vec(100, -100, 0)) // Its first path passes under the wall.
		l.Update(tick)
		hammer.Node().Unparent()
		l.run(0.2)
		l.want("how far they have come", vec(struck.Node().WorldPosition().X, skimming.Node().WorldPosition().X, 0), vec(-0.05, -0.05, 0), 0.02)
	}
}

func TestABallThatRollsSlowlyKeepsFiveSeventhsOfItsSpeed(t *testing.T) {
	l := newLab(t).withFloor()
	b := l.body(ball(0.25), 0, 0.25, 0)
	b.SetVelocity(vec(0.07, 0, 0))
	l.run(5)
	l.want("the velocity", b.Velocity(), vec(0.05, 0, 0), 0.002)
}
