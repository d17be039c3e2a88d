package facet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// halves returns the colour of layers of alpha ½, given from near to far.
func halves(layers ...facet.Color) facet.Color {
	sum := black
	weight := float32(1)
	for _, c := range layers {
		weight /= 2
		sum = facet.NewColor(sum.R+weight*c.R, sum.G+weight*c.G, sum.B+weight*c.B, 1)
	}
	alpha := 1 - weight
	return facet.NewColor(sum.R/alpha, sum.G/alpha, sum.B/alpha, alpha)
}

// fromEverySide calls back with the camera 6 units from the origin, looking at it, in both projections.
func (s *studio) fromEverySide(height float32, look func()) {
	s.camera.SetOrthoScale(8)
	for turn := range 10 {
		sin, cos := math.Sincos(0.2 + float64(turn/2)*2*math.Pi/5)
		s.camera.SetPerspective(turn%2 == 0)
		s.camera.SetLocalPosition(6*float32(sin), height, 6*float32(cos))
		s.camera.LookAt(vec(0, 0, 0), up)
		look()
	}
}

func (s *studio) addGlass(mesh *facet.Mesh, c facet.Color, scale float32, at facet.Vector3) *facet.Model {
	mesh.MeshParts[0].Material = glass(c, 0.5)
	model := s.add(mesh)
	model.SetLocalScale(scale, scale, scale)
	model.SetLocalPositionVec(at)
	return model
}

func TestSmallBlendedPartsStayOnTheirSidesOfALargePlane(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, slope := range []float32{0, 0.2} { // The slope is in the vertices, so the plane's own box holds both balls.
			s.only(polygons(glass(blue, 0.5), 4, vec(-9, -9*slope, 30), vec(30, 30*slope, 30), vec(30, 30*slope, -9), vec(-9, -9*slope, -9)))
			above := s.addGlass(facet.NewIcosphereMesh(1), red, 0.4, vec(0, 0, 0))
			below := s.addGlass(facet.NewIcosphereMesh(1), green, 0.4, vec(0, 0, 0))
			s.fromEverySide(6, func() {
				above.SetLocalPositionVec(s.camera.LocalPosition().Scale(0.2))
				below.SetLocalPositionVec(s.camera.LocalPosition().Scale(-0.2))
				s.shoot().want(32, 32, halves(red, blue, green))
			})
		}
	})
}

// The corners of the ball's box dip through the plane, though the ball does not.
func TestABallThatRollsOnABlendedPlaneStaysOnItsSide(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for height, want := range map[float32]facet.Color{1.05: halves(red, blue), -1.05: halves(blue, red)} {
			s.only(polygons(glass(blue, 0.5), 4, vec(-9, -height, 30), vec(30, -height, 30), vec(30, -height, -9), vec(-9, -height, -9)))
			s.addGlass(facet.NewIcosphereMesh(2), red, 1, vec(0, 0, 0)).Rotate(1, 0, 1, 0.8)
			s.fromEverySide(6, func() { s.shoot().want(32, 32, want) })
		}
	})
}

func TestBlendedContentsAreDrawnBetweenTheSidesOfTheirContainers(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		tank := s.addGlass(facet.NewCubeMesh(), blue, 2.5, vec(0.3, 0, -0.2))
		bottle := s.addGlass(facet.NewIcosphereMesh(2), green, 1.4, vec(-0.1, 0.1, 0.2))
		liquid := s.addGlass(facet.NewIcosphereMesh(2), red, 0.9, vec(0.1, 0, 0.1))
		liquid.Rotate(1, 1, 0, 0.8) // The corners of its box now stick out of the bottle's.
		s.fromEverySide(2, func() { s.shoot().want(32, 32, halves(blue, green, red)) })

		tank.Mesh().Material().BackfaceCulling = false
		bottle.Mesh().Material().BackfaceCulling = false
		s.fromEverySide(2, func() { s.shoot().want(32, 32, halves(blue, green, red, green, blue)) })
	})
}

func TestAPartInTheCornerOfAnothersBoxIsNotTakenForItsContents(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.addGlass(facet.NewIcosphereMesh(2), blue, 2, vec(0, 0, 0))
		s.addGlass(facet.NewIcosphereMesh(1), red, 0.3, vec(1.6, 1.6, 1.6))
		for side, want := range map[float32]facet.Color{3: halves(red, blue), -3: halves(blue, red)} {
			s.camera.SetLocalPosition(side, side, side)
			s.camera.LookAt(vec(0, 0, 0), up)
			if side < 0 {
				s.camera.SetFieldOfView(30)
			}
			s.shoot().want(32, 32, want)
		}
	})
}

func TestCrossingBlendedPartsKeepTheOrderOfDistance(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.only(square(glass(blue, 0.5), 2, -3), polygons(glass(red, 0.5), 4, vec(-1, -1, -1.5), vec(1, -1, -4), vec(1, 1, -4), vec(-1, 1, -1.5)))
		s.shoot().want(28, 32, halves(red, blue)).want(38, 32, halves(red, blue))
	})
}

func TestParallelPanesBlendInTheOrderOfTheirPlanes(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		random := rand.New(rand.NewPCG(15, 1))
		for range 20 {
			s.only()
			layers := make([]facet.Color, 6)
			for _, i := range random.Perm(len(layers)) {
				layers[i] = []facet.Color{red, green, blue}[random.IntN(3)]
				half := 1 + 20*random.Float32()
				s.add(square(glass(layers[i], 0.5), half, -3-0.1*float32(i))).Move((half-0.5)*(2*random.Float32()-1), 0, 0)
			}
			s.shoot().want(32, 32, halves(layers...))
		}
	})
}
