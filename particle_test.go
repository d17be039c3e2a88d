package facet_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

// sprayOf returns a system of squares of a material, which makes particles only when asked.
func sprayOf(m *facet.Material, half float32) *facet.ParticleSystem {
	system := facet.NewParticleSystem("spray", facet.NewModel("", square(m, half, 0)))
	system.On = false
	return system
}

func burstAt(system *facet.ParticleSystem, positions ...facet.Vector3) {
	for _, position := range positions {
		system.SetLocalPositionVec(position)
		system.Burst(1)
	}
}

// unrulySpray has every setting random.
func unrulySpray(seed uint64) *facet.ParticleSystem {
	system := sprayOf(nil, 1)
	set := &system.Settings
	system.On, set.Seed, set.Friction, set.SpawnMesh = true, seed, 1.5, facet.NewCubeMesh()
	set.SpawnRate.Set(0.005, 0.05)
	set.SpawnCount.Set(0, 5)
	set.Lifetime.Set(0.2, 0.7)
	for _, r := range []*facet.VectorRange{&set.SpawnOffset, &set.Velocity, &set.VelocityAdd, &set.Scale, &set.ScaleAdd, &set.Rotation, &set.RotationAdd} {
		r.SetRanges(-2, 3)
	}
	set.ColorCurve.Add(red, 0)
	set.ColorCurve.Add(empty, 1)
	return system
}

func wantSameParticles(t *testing.T, got, want []facet.Particle) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("there are %d particles, want %d and more than none", len(got), len(want))
	}
	for i, p := range got {
		wantVector(t, "a position", p.Position, want[i].Position)
		wantVector(t, "a scale", p.Scale, want[i].Scale)
		wantVector(t, "a rotation", p.Rotation, want[i].Rotation)
		wantNumber(t, "an alpha", p.Color.A, want[i].Color.A)
	}
}

func TestParticlesDoNotDependOnTheUpdateRate(t *testing.T) {
	for seed := range uint64(60) {
		after := func(steps int) []facet.Particle {
			system := unrulySpray(seed)
			switch seed % 3 {
			case 1: // Births and deaths fall on the very end of the second.
				system.Settings.SpawnRate.Set(0.1, 0.1)
				system.Settings.Lifetime.Set(0.6, 0.6)
			case 2:
				system.Settings.MaxParticles = 12
			}
			system.Update(0)
			for step := range steps {
				system.SetLocalPosition(5*float32(step+1)/float32(steps), 0, 0)
				system.Update(1 / float32(steps))
			}
			return system.Particles()
		}
		for _, steps := range []int{7, 60, 1000} {
			wantSameParticles(t, after(steps), after(1))
		}
	}
}

func TestParticlesFollowTheirSeed(t *testing.T) {
	system, other := unrulySpray(1), unrulySpray(2)
	system.Update(1)
	other.Update(1)
	first := slices.Clone(system.Particles())
	if first[0].Position == other.Particles()[0].Position {
		t.Error("two seeds gave the same particle")
	}
	clone := system.Clone().(*facet.ParticleSystem)
	system.Update(0.3)
	wantSameParticles(t, clone.Particles(), first)
	clone.Update(0.3)
	wantSameParticles(t, clone.Particles(), system.Particles())
	system.Clear()
	system.Update(1)
	wantSameParticles(t, system.Particles(), first)
}

func TestParticlesObeyGravityAndFriction(t *testing.T) {
	// With a friction of ln 2, a unit of velocity carries for ½/ln 2 in a second, and one of acceleration
	// for the rest of 1, over ln 2.
	const coast = 0.5 / math.Ln2
	for friction, want := range map[float32]facet.Vector3{0: vec(0, -5, -4), math.Ln2: vec(0, -10*(1-coast)/math.Ln2, -4*coast)} {
		system := sprayOf(nil, 1)
		system.Rotate(0, 1, 0, math.Pi/2)
		system.Settings.Friction = friction
		system.Settings.Lifetime.Set(2, 2)
		system.Settings.Velocity.Set(vec(4, 0, 0), vec(4, 0, 0))
		system.Settings.VelocityAdd.Set(vec(0, -10, 0), vec(0, -10, 0))
		system.Burst(1)
		system.Update(1)
		wantVector(t, "the position", system.Particles()[0].Position, want)

		system.Settings.MovementFunction = func(p *facet.Particle) { p.Position.Y += 3 * p.Age }
		system.Update(0)
		system.Update(0)
		wantVector(t, "the moved position", system.Particles()[0].Position, want.Add(vec(0, 3, 0)))
	}
}

func TestGapsBetweenBurstsStayWithinTheSpawnRate(t *testing.T) {
	system := sprayOf(nil, 1)
	system.On = true
	system.Settings.SpawnRate.Set(0.1, 0.3)
	system.Settings.Lifetime.Set(200, 200)
	system.Update(100)
	shortest, longest, all := float32(1), float32(0), system.Particles()
	for i, p := range all[1:] {
		shortest, longest = min(shortest, all[i].Age-p.Age), max(longest, all[i].Age-p.Age)
	}
	if len(all) != 500 || shortest < 0.1 || shortest > 0.13 || longest > 0.3 || longest < 0.27 {
		t.Errorf("%d bursts came, from %v to %v seconds apart", len(all), shortest, longest)
	}
}

func TestAHugeStepMakesOnlyTheParticlesThatOutliveIt(t *testing.T) {
	for _, c := range []struct {
		interval, lifetime float32
		count, want        int
	}{{0.25, 1, 1, 4}, {1e-30, 1e30, 1, 100}, {0.25, 1e30, math.MaxInt, 100}, {1e-9, 1e30, 0, 0}} {
		system := sprayOf(nil, 1)
		system.On, system.Settings.MaxParticles = true, 100
		system.Settings.SpawnRate.Set(c.interval, c.interval)
		system.Settings.Lifetime.Set(c.lifetime, c.lifetime)
		system.Settings.SpawnCount.Set(c.count, c.count)
		for _, dt := range []float32{math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN()), -1} {
			system.Update(dt)
			if len(system.Particles()) != c.want {
				t.Errorf("%+v: there are %d particles after %v seconds", c, len(system.Particles()), dt)
			}
		}
	}
}

func TestMisusedParticleSystemsSayWhy(t *testing.T) {
	wantPanic(t, "needs one model", func() { facet.NewParticleSystem("") })
	system := unrulySpray(0)
	system.Settings.SpawnRate.Set(0, 0)
	wantPanic(t, "seconds between bursts", func() { system.Update(1) })
}

func TestAParticleMovesGrowsChangesColourAndEnds(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		system := sprayOf(flat(white), 0.25)
		system.Settings.Velocity.Set(vec(2, 0, 0), vec(2, 0, 0))
		system.Settings.ScaleAdd.SetRanges(2, 2)
		system.Settings.ColorCurve.Add(blue, 1)
		system.Settings.ColorCurve.Add(red, 0)
		s.scene.Root.AddChildren(system)
		s.camera.CompileShaders(s.scene)
		burstAt(system, vec(0, 0, -2))
		s.shoot().wantOnly(image.Rect(28, 28, 36, 36), red, empty)
		system.Update(0.5)
		s.shoot().wantOnly(image.Rect(40, 24, 56, 40), facet.NewColor(0.5, 0, 0.5, 1), empty)
		if dump := s.scene.HierarchyAsString(); !strings.Contains(dump, "1 particles of:") {
			s.Errorf("the dump is\n%s", dump)
		}
		system.Update(0.5)
		s.shoot().wantOnly(image.Rectangle{}, empty, empty)
	})
}

func TestParticlesStayBehindUnlessTheyAreLocal(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for local, want := range map[bool]image.Rectangle{false: image.Rect(28, 28, 36, 36), true: image.Rect(44, 28, 52, 36)} {
			system := sprayOf(flat(red), 0.25)
			system.Settings.LocalPosition = local
			s.only()
			s.scene.Root.AddChildren(system)
			burstAt(system, vec(0, 0, -2))
			s.shoot()
			system.Move(1, 0, 0)
			s.shoot().wantOnly(want, red, empty)
		}
	})
}

func TestParticlesAreCulledOneByOne(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		system := sprayOf(flat(red), 0.5)
		s.scene.Root.AddChildren(system)
		burstAt(system, vec(2.25, 0, -2), vec(0, 0, 9), vec(float32(math.NaN()), 0, 0), vec(90, 0, -2))
		s.shoot().wantOnly(image.Rect(60, 24, 64, 40), red, empty)
		if s.camera.Stats().Parts != 1 {
			s.Errorf("%d parts were drawn, want the 1 that reaches into view", s.camera.Stats().Parts)
		}
	})
}

func TestParticlesAreSortedAmongOtherSystemsAndGlass(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		reds, blues := sprayOf(glass(red, 0.5), 1), sprayOf(glass(blue, 0.5), 1)
		s.scene.Root.AddChildren(reds, blues)
		s.add(square(glass(green, 0.5), 1, -4))
		burstAt(reds, vec(0, 0, -2), vec(0, 0, -5))
		burstAt(blues, vec(0, 0, -3))
		// From the front, the layers weigh ½, ¼, ⅛ and a sixteenth: red, blue, green, red.
		s.shoot().want(32, 32, facet.NewColor(9.0/15, 2.0/15, 4.0/15, 15.0/16))
	})
}

func TestParticlesTurnAboutXThenZ(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// A quarter turn about X takes a cube at −Z to +Y, and one about Z takes that to −X.
		system := facet.NewParticleSystem("", facet.NewModel("", cube(flat(red), vec(0, 0, -2))))
		system.Settings.Rotation.Set(vec(math.Pi/2, 0, math.Pi/2), vec(math.Pi/2, 0, math.Pi/2))
		s.scene.Root.AddChildren(system)
		burstAt(system, vec(0, 0, -4))
		s.shoot().want(16, 32, red).want(32, 16, empty)
	})
}

func TestParticlesTurnRollAsBillboardsAndAdd(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := flat(white)
		system := sprayOf(material, 0.25)
		system.Settings.Scale.Set(vec(2, 1, 1), vec(2, 1, 1))
		system.Settings.Rotation.Set(vec(0, math.Pi, math.Pi/2), vec(0, math.Pi, math.Pi/2))
		system.Settings.ColorCurve.Add(facet.NewColor(0.4, 0, 0, 1), 0)
		s.scene.Root.AddChildren(system)
		burstAt(system, vec(0, 0, -2), vec(0, 0, -2))
		s.shoot().want(32, 32, empty) // They have turned their backs.

		material.BillboardMode, material.CompositeMode = facet.BillboardModeAll, facet.CompositeModeAdditive
		s.camera.ClearWithColor(blue)
		s.camera.RenderScene(s.scene)
		s.picture().wantOnly(image.Rect(28, 24, 36, 40), facet.NewColor(0.8, 0, 1, 1), blue)
	})
}

// blizzard returns a scene in which two systems of one material keep 20,000 particles in view of a camera
// at the origin, and a function that lets a sixty-fourth of a second pass.
func blizzard() (scene *facet.Scene, step func()) {
	scene, material := facet.NewScene(""), glass(white, 0.5)
	material.BillboardMode = facet.BillboardModeFixedVertical
	systems := []*facet.ParticleSystem{sprayOf(material, 0.4), sprayOf(material, 0.4)}
	for i, system := range systems {
		set := &system.Settings
		system.On, set.Seed, set.Friction = true, uint64(i), 0.5
		set.SpawnRate.Set(1.0/64, 1.0/64)
		set.SpawnCount.Set(125, 125)
		set.Lifetime.Set(1.25, 1.25)
		set.SpawnOffset.Set(vec(-2, -2, -10), vec(2, 2, -9))
		set.Velocity.SetRanges(-0.5, 0.5)
		system.Update(2)
		scene.Root.AddChildren(system)
	}
	return scene, func() {
		for _, system := range systems {
			system.Update(1.0 / 64)
		}
	}
}

func TestTwentyThousandParticlesTakeTwoBatchesAndAllocateNothing(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		scene, step := blizzard()
		frame := func() {
			step()
			s.camera.Clear()
			s.camera.RenderScene(scene)
		}
		// 80,000 vertices are more than 16-bit indices can reach.
		frame()
		if stats := s.camera.Stats(); stats.Parts != 20_000 || stats.Vertices != 80_000 || stats.DrawCalls > 2 {
			s.Errorf("got %+v, want 20,000 parts and 80,000 vertices in 2 calls", stats)
		}
		if s.camera.Backend() == facet.BackendCPU { // Ebitengine allocates for itself.
			wantNoAllocations(s.T, 3, frame)
		}
	})
}

func TestAParticleCanLiveForEver(t *testing.T) {
	stars, forever := facet.NewParticleSystem("", facet.NewModel("", nil)), float32(math.Inf(1))
	stars.Settings.Lifetime.Set(forever, forever)
	stars.Update(99.5)
	if len(stars.Particles()) != 100 {
		t.Errorf("%d of 100 are alive", len(stars.Particles()))
	}
}

func TestEachBurstHasRandomNumbersOfItsOwn(t *testing.T) {
	system := facet.NewParticleSystem("", facet.NewModel("", nil))
	system.Burst(1)
	system.Burst(1)
	if p := system.Particles(); p[0].Random == p[1].Random {
		t.Errorf("both bursts drew %v", p[0].Random)
	}
}
