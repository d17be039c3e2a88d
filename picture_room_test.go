package facet_test

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// sealedRoom adds a room of 3×3×3 about the origin, with walls 0.2 thick, and a ground that it stands on.
func (s *studio) sealedRoom(m *facet.Material) *facet.Node {
	room, block := facet.NewNode("room"), cube(m, facet.Vector3{})
	for _, side := range []facet.Vector3{vec(1, 0, 0), vec(-1, 0, 0), up, vec(0, -1, 0), vec(0, 0, 1), vec(0, 0, -1)} {
		wall := facet.NewModel("wall", block)
		wall.SetLocalScaleVec(vec(3.4, 3.4, 3.4).Sub(side.Abs().Scale(3.2)))
		wall.SetLocalPositionVec(side.Scale(1.6))
		room.AddChildren(wall)
	}
	s.scene.Root.AddChildren(room)
	s.add(polygons(m, 4, vec(-200, -1.7, 200), vec(200, -1.7, 200), vec(200, -1.7, -200), vec(-200, -1.7, -200)))
	return room
}

// brightest returns the most light that a pixel shows.
func (p picture) brightest() (most float32) {
	for i := 0; i < len(p.Pix); i += 4 {
		most = max(most, facet.Color{R: float32(max(p.Pix[i], p.Pix[i+1], p.Pix[i+2])) / 255}.Linear().X)
	}
	return most
}

// lookAround returns the most light that can be seen from the origin.
func (s *studio) lookAround() (most float32) {
	for _, target := range []facet.Vector3{vec(1, 0, 0), vec(-1, 0, 0), vec(0, 0, 1), vec(0, 0, -1), vec(0, 1, 1e-3), vec(0, -1, 1e-3)} {
		s.camera.LookAt(target, up)
		most = max(most, s.shoot().brightest())
	}
	return most
}

func (s *studio) bake(options facet.ProbeOptions) {
	s.Helper()
	if err := s.scene.BakeProbes(context.Background(), &options); err != nil {
		s.Fatal(err)
	}
}

func (s *studio) sun(direction facet.Vector3) *facet.DirectionalLight {
	sun := facet.NewDirectionalLight("sun", 1, 1, 1, 1)
	sun.CastShadows = true
	s.light(sun, 0, 0, 0)
	sun.LookAt(direction, up)
	return sun
}

func TestNoKindOfLightGetsIntoASealedRoom(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.sealedRoom(nil).Rotate(0, 1, 0, 0.4)
		s.scene.World.PerPixelLighting = true
		s.sun(vec(1, -0.6, 0.3))
		point, spot := facet.NewPointLight("", 1, 1, 1, 4), facet.NewSpotLight("", 1, 1, 1, 30)
		point.CastShadows, spot.CastShadows = true, true
		s.light(point, 2.5, 2.2, 2.4)
		s.light(spot, -1, 5, 5)
		spot.LookAt(facet.Vector3{}, up)
		if light := s.lookAround(); light > 0.01 {
			s.Errorf("from inside, a pixel has %v of light", light)
		}

		// From 28 units away, the near plane cuts the front off. The middle 2×2 pixels show the inside.
		s.camera.SetLocalPosition(0, 0, 28)
		s.camera.LookAt(facet.Vector3{}, up)
		s.camera.SetNear(28)
		s.camera.SetFar(1000)
		s.shoot().wantArea(image.Rect(31, 31, 33, 33), black)
	})
}

func TestTheSunStaysOutOfASealedRoomUnderAnOrthographicCamera(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.sealedRoom(nil)
		s.sun(vec(1, -0.6, 0.3))
		s.camera.SetPerspective(false)
		s.camera.SetOrthoScale(2.9)
		s.camera.SetFar(1000)
		if light := s.lookAround(); light > 0.01 {
			s.Errorf("a pixel has %v of light", light)
		}
	})
}

func TestAHeadlampLeavesOtherLightsTheirShadows(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.wall(true)
		s.add(square(nil, 0.25, 1))
		point, lamp := facet.NewPointLight("", 1, 1, 1, 1e4), facet.NewSpotLight("", 1, 1, 1, 1e-4)
		point.CastShadows, point.ShadowMapSize, lamp.CastShadows = true, 64, true
		lamp.SetRange(10)
		s.light(point, 0, 0, 2)
		s.light(lamp, 0, 0, 0)
		s.camera.ShadowBudget = 1_000_000 // Less than the lamp's whole map.
		s.shoot().want(32, 32, black)
	})
}

func TestPrepareDrawsTheMapsOfALightGroup(t *testing.T) {
	s := &studio{t, facet.NewScene(""), facet.NewCamera(64, 64)}
	point := facet.NewPointLight("", 1, 1, 1, 1)
	point.CastShadows = true
	for _, m := range s.sealedRoom(nil).SearchTree().Models() {
		m.LightGroup = facet.NewLightGroup(point)
	}
	s.camera.Prepare(s.scene, 0)
	s.camera.Rotate(0, 1, 0, 3)
	if s.shoot(); s.camera.Stats().ShadowTexels > 0 {
		t.Errorf("turning round draws %d texels", s.camera.Stats().ShadowTexels)
	}
}

func TestASealedRoomStaysDarkInBouncedLightHoweverItLiesInTheGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	spacings := []float32{1.3, 0.8, 2}
	if testing.Short() {
		spacings = spacings[:1]
	}
	onEachBackend(t, func(s *studio) {
		for _, spacing := range spacings {
			s.only()
			m := facet.NewMaterial("")
			m.BackfaceCulling, m.PBR = random.IntN(2) == 0, random.IntN(2) == 0
			s.sealedRoom(m).Rotate(0.2*random.Float32(), 1, 0, 2*math.Pi*random.Float32())
			s.scene.World.Environment = uniformEnvironment(1)
			s.sun(vec(1, -1, 0.3))
			corner := vec(2.6, 1.8, 2.6).Add(vec(random.Float32(), random.Float32(), random.Float32()))
			s.bake(facet.ProbeOptions{Spacing: spacing, Rays: 32, Bounds: facet.Box{Min: corner.Invert(), Max: corner}})
			if light := s.lookAround(); light > 0.01 {
				s.Errorf("with probes %v apart, a pixel has %v of light", spacing, light)
			}
		}
	})
}

func TestAPointLightCastsShadowsInEveryDirection(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.wall(true)
		s.scene.World.AmbientLight.SetEnergy(0.25)
		point := facet.NewPointLight("", 1, 1, 1, 1e4)
		s.light(point, 0, 0, 2)
		s.add(square(nil, 0.25, 1)) // A quarter of the way to the wall, so its shadow is four times its size.
		s.shoot().want(32, 32, white)

		point.CastShadows = true
		stage := facet.NewNode("stage")
		stage.AddChildren(append(s.scene.Root.SearchTree().INodes(), s.camera)...)
		s.scene.Root.AddChildren(stage)
		for _, turn := range [][4]float32{{0, 1, 0, 0}, {0, 1, 0, math.Pi / 2}, {0, 1, 0, 3}, {0, 1, 0, -math.Pi / 4}, {1, 0, 0, 1.5}, {1, 1, 0, -1.1}} {
			stage.SetLocalRotation(facet.NewMatrix4Rotate(turn[0], turn[1], turn[2], turn[3]))
			s.shoot().wantArea(image.Rect(17, 17, 47, 47), grey(0.25)).wantArea(image.Rect(0, 0, 64, 15), white).wantArea(image.Rect(49, 0, 64, 64), white)
		}
	})
}

func TestAShadowReachesItsCastersFootInEveryCascade(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(square(nil, 400, 0))
		s.scene.World.AmbientLight.SetEnergy(0.25)
		s.sun(vec(1, 0, -1)).SetEnergy(0.5 * math.Sqrt2)
		fin := s.add(polygons(nil, 4, vec(0, -4, 0), vec(0, 4, 0), vec(0, 4, 0.5), vec(0, -4, 0.5))) // Edge-on, with a shadow as wide as it is high.
		for _, distance := range []float32{2, 3.4, 7, 10, 20, 30, 60} {
			s.camera.SetLocalPosition(0, 0, distance)
			fin.SetLocalScale(1, distance, distance)
			s.shoot().wantArea(image.Rect(0, 0, 31, 64), grey(0.75)).wantArea(image.Rect(33, 0, 47, 64), grey(0.25)).wantArea(image.Rect(49, 0, 64, 64), grey(0.75))
		}
	})
}

func TestShadowMapsAreDrawnOnlyWhereSomethingChanges(t *testing.T) {
	s := &studio{t, facet.NewScene(""), facet.NewCamera(64, 64)}
	s.shadowWall()
	caster := s.add(square(nil, 0.1, -1))
	texels := func() int {
		s.shoot()
		return s.camera.Stats().ShadowTexels
	}
	first := texels()
	if again := texels(); first == 0 || again != 0 {
		t.Errorf("the first frame draws %d texels, and the same frame again %d", first, again)
	}
	for range 2 {
		caster.Move(0.01, 0, 0)
		if moved := texels(); moved == 0 || moved > first/4 {
			t.Errorf("a small move draws %d of %d texels", moved, first)
		}
	}
	if triangles := s.camera.Stats().ShadowTriangles; triangles > 2*s.camera.Stats().ShadowMaps {
		t.Errorf("it draws %d triangles, want only its own", triangles)
	}
}

func TestDrawCallsDoNotDependOnTheNumberOfLights(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.wall(true)
		calls := map[int]bool{}
		for i := range 64 { // Each is a quarter of a unit before a pixel's centre, and reaches no other's.
			point := facet.NewPointLight("", 1, 1, 1, 0.5/16/(1-1.0/16))
			point.SetRange(0.5)
			s.light(point, float32(i%8*8+4-32)/16+1.0/32, float32(32-i/8*8-4)/16-1.0/32, -1.75)
			if i != 0 && i != 9 && i != 63 {
				continue
			}
			p := s.shoot()
			for k := range i + 1 {
				p.want(k%8*8+4, k/8*8+4, grey(0.5))
			}
			calls[s.camera.Stats().DrawCalls] = true
		}
		if len(calls) != 1 {
			s.Errorf("the draw calls are %v", calls)
		}
	})
}

func TestPreparingChangesNoPicture(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.shadowWall()
		s.add(square(nil, 1, 3))
		s.camera.CompileShaders(s.scene)
		s.camera.Prepare(s.scene, 0)
		s.wantShadow(16)
	})
}

func TestAfterPreparingNoTurnOfTheCameraDrawsAShadowMap(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.sealedRoom(textured(1, white)).SearchTree().Models()[0].Mesh().MeshParts[0].Material = nil
		for _, x := range []float32{-1, 1} {
			point := facet.NewPointLight("", 1, 1, 1, 1)
			point.CastShadows, point.ShadowMapSize = true, 64
			s.light(point, x, 0, 0)
		}
		calls := 0
		for done := float32(0); done < 1; calls++ {
			was := done
			if done = s.camera.Prepare(s.scene, 1); done <= was { // A call does some step, however small its budget.
				s.Fatalf("call %d goes from %v to %v", calls, was, done)
			}
		}
		if calls < 2 { // How many more depends on how fine the clock is.
			s.Errorf("%d calls prepare 7 models, 2 materials and 2 lights", calls)
		}
		s.picture().want(32, 32, empty)
		for range 4 {
			s.camera.Rotate(1, 2, 0, 1.5)
			if s.shoot(); s.camera.Stats().ShadowMaps != 2 || s.camera.Stats().ShadowTexels != 0 {
				s.Errorf("a frame has %+v", s.camera.Stats())
			}
		}
		if done := s.camera.Prepare(s.scene, 0); done != 1 {
			s.Errorf("with no budget, a call does %v", done)
		}
	})
}
