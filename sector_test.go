package facet_test

import (
	"testing"

	"github.com/facet3d/facet"
)

// corridorOf adds rooms of side 2 in a row along −Z, of which the first holds the camera.
func (s *studio) corridorOf(count int) (rooms []*facet.Model) {
	for i := range count {
		room := placed(s.add(facet.NewCubeMesh()), 0, 0, -2*float32(i))
		room.SetSectorType(facet.SectorTypeSector)
		rooms = append(rooms, room)
	}
	s.camera.SectorRendering = true
	return rooms
}

func TestOnlyTheSectorsNearTheCameraAreDrawn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		rooms := s.corridorOf(4)
		want := func(parts int) {
			s.Helper()
			s.shoot()
			s.wantParts(parts)
		}
		want(2)
		chair, ghost := placed(s.add(cube(nil, vec(0, 0, 0))), 0, 0, -4), placed(s.add(cube(nil, vec(0, 0, 0))), 0, 0, -6)
		ghost.SetSectorType(facet.SectorTypeStandalone)
		want(2 + 1)
		s.camera.SectorRenderDepth = 2
		want(3 + 2)
		if chair.Sector().Model != rooms[2] || ghost.Sector() != nil || s.camera.CurrentSector().Model != rooms[0] || len(rooms[1].Sector().Neighbors) != 2 {
			s.Error("the nodes are in the wrong sectors")
		}
		chair.Reparent(rooms[3], true)
		want(3 + 1)
		s.scene = s.scene.Clone()
		want(3 + 1)
		s.camera.SetLocalPosition(0, 0, 5)
		want(1)
	})
}

func TestNeighboursShareAVertexOrTouch(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		rooms := s.corridorOf(2)
		lamp := placed(facet.NewPointLight("", 1, 0, 0, 1e4), 0, 0, -1.5)
		s.scene.Root.AddChildren(lamp)
		s.add(square(nil, 0.1, -0.5)).Mesh().MeshParts[0].Material = &facet.Material{Color: white, Visible: true, LightingMode: facet.LightingModeDoubleSided}
		s.shoot().want(32, 32, red)
		rooms[1].Move(0.5, 0, 0)
		s.shoot().want(32, 32, black)
		s.scene.SectorDetection = facet.SectorDetectionAABB
		s.shoot().want(32, 32, red)
		rooms[1].Unparent()
		if len(rooms[0].Sector().Neighbors) > 0 {
			s.Error("a room that has gone is still a neighbour")
		}
	})
}

func TestCopiesAndParticlesGoWithTheSectorsThatTheyAreIn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		rooms, crate := s.corridorOf(4), facet.NewModel("", square(nil, 0.1, 0))
		copies, sparks := placed(facet.NewInstances("", crate), 0, 0, -6), facet.NewParticleSystem("", crate)
		for _, z := range []float32{-0.5, -2, -4, -6} { // One of each in each room, and both nodes in the last.
			copies.Add(facet.NewMatrix4Translate(0, 0, z+6))
			placed(sparks, 0, 0, z).Burst(1)
		}
		s.scene.Root.AddChildren(copies, sparks)
		s.shoot()
		s.wantParts(2 + 2 + 2)
		copies.SetSectorType(facet.SectorTypeStandalone)
		sparks.Reparent(rooms[3], true)
		s.shoot()
		s.wantParts(2 + 4)
	})
}

func TestASectorThatIsNeverCulledKeepsItsSize(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		room := s.corridorOf(2)[1]
		room.SetFrustumCulling(false)
		wantVector(t, "the room's size", room.Sector().AABB.Size(), vec(2, 2, 2))
		if len(room.Sector().Neighbors) != 1 || placed(s.add(facet.NewCubeMesh()), 9, 0, 0).Sector() != nil {
			s.Error("the room has lost its neighbour, or holds what is outside it")
		}
	})
}

func TestRenderNodesKeepsToTheSectorsInItsScene(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.corridorOf(4)
		s.camera.RenderNodes(s.scene, s.scene.Root)
		s.wantParts(2)
		s.camera.RenderNodes(s.scene, placed(facet.NewModel("guest", facet.NewCubeMesh()), 0, 0, -6))
		s.wantParts(2 + 1)
	})
}
