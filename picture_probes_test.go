package facet_test

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
)

// matte returns a material that reflects so much light.
func matte(albedo float32) *facet.Material {
	m := facet.NewMaterial("matte")
	m.Color = grey(albedo)
	return m
}

// wantLightNear checks the light that the picture's middle shows, to within 3%.
func (p picture) wantLightNear(want facet.Vector3) {
	p.t.Helper()
	c := p.RGBAAt(32, 32)
	got := facet.NewColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1).Linear()
	if got.Distance(want) > 0.03*want.Magnitude() {
		p.t.Errorf("the light is %v, want %v", got, want)
	}
}

var smallGrid = facet.ProbeOptions{Spacing: 1, Rays: 96, Bounds: facet.Box{Min: vec(-1.7, -1.7, -1.7), Max: vec(1.7, 1.7, 1.7)}}

// In a room whose walls give off e and reflect a, the light after four bounces is e(1 + a + a² + a³).
func TestAGlowingRoomLightsWhatMovesIntoIt(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		walls := matte(0.5)
		walls.Emissive = facet.NewColorFromLinear(0.4, 0.2, 0, 1)
		s.sealedRoom(walls)
		s.bake(smallGrid)
		want, visitor := vec(0.4, 0.2, 0).Scale(1.875), matte(1)
		s.add(square(visitor, 0.2, -1))
		s.shoot().wantLightNear(want)
		visitor.LightingMode = facet.LightingModeDoubleSided // That is lit per vertex.
		s.shoot().wantLightNear(want)
		visitor.LightingMode, visitor.PBR, visitor.Metallic, visitor.Roughness = facet.LightingModeDefault, true, 1, 0
		s.scene.World.Exposure = 0.5
		s.scene = s.scene.Clone()
		s.shoot().wantLightNear(want.Scale(0.5))
	})
}

func TestTheGroundHidesHalfTheSkyAndBouncesTheSun(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		ground := textured(1, red)
		ground.Shadeless = false
		s.add(polygons(ground, 4, vec(-900, -1, 900), vec(900, -1, 900), vec(900, -1, -900), vec(-900, -1, -900)))
		s.scene.World.Environment = uniformEnvironment(0.4)
		s.sun(vec(0, -1, 1e-3)).SetEnergy(0.5)
		s.bake(smallGrid)

		// A wall sees half the sky. The ground is the other half, and reflects the red of the whole sky and the sun.
		wall := s.add(square(matte(1), 0.2, -1))
		s.shoot().wantLightNear(vec(0.2+(0.4+0.5)/2, 0.2, 0.2))
		wall.Move(0, 0, -20)
		wall.SetLocalScale(9, 9, 1)
		s.shoot().wantArea(image.Rect(31, 31, 33, 33), grey(0.4)) // Beyond the probes there is the environment.
	})
}
