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
		if rooms[1].Unparent(); len(rooms[0].Sector().Neighbors) > 0 {
			s.Error("a room that has gone is still a neighbour")
		}
	})
}
