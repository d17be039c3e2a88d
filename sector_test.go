package facet_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// roomsInARow adds rooms of side 2 in a row along −Z, of which the first holds the camera.
func (s *studio) roomsInARow(count int) (rooms []*facet.Model) {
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
		rooms := s.roomsInARow(4)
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
		rooms := s.roomsInARow(2)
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
		rooms, crate := s.roomsInARow(4), facet.NewModel("", square(nil, 0.1, 0))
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
		room := s.roomsInARow(2)[1]
		room.SetFrustumCulling(false)
		wantVector(t, "the room's size", room.Sector().AABB.Size(), vec(2, 2, 2))
		if len(room.Sector().Neighbors) != 1 || placed(s.add(facet.NewCubeMesh()), 9, 0, 0).Sector() != nil {
			s.Error("the room has lost its neighbour, or holds what is outside it")
		}
	})
}

func TestRenderNodesKeepsToTheSectorsInItsScene(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.roomsInARow(4)
		s.camera.RenderNodes(s.scene, s.scene.Root)
		s.wantParts(2)
		s.camera.RenderNodes(s.scene, placed(facet.NewModel("guest", facet.NewCubeMesh()), 0, 0, -6))
		s.wantParts(2 + 1)
	})
}

// Rooms are cubes of side 2 on a lattice of that pitch, so two touch if they are at most one step apart each way.
func TestNeighboursFollowMovesAndRemovals(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 1))
	scene, mesh := facet.NewScene(""), facet.NewCubeMesh()
	var rooms []*facet.Model
	for range 24 {
		rooms = append(rooms, facet.NewModel("", mesh))
		rooms[len(rooms)-1].SetSectorType(facet.SectorTypeSector)
	}
	scene.Root.AddChildren(rooms[0])
	for step := range 200 {
		for range 1 + r.IntN(4) {
			room := rooms[r.IntN(len(rooms))]
			switch r.IntN(8) {
			case 0:
				room.Unparent()
			case 1:
				scene.SectorDetection = facet.SectorDetection(r.IntN(2))
			default:
				room.SetLocalPosition(2*float32(r.IntN(6)), 0, 2*float32(r.IntN(6)))
				scene.Root.AddChildren(room)
			}
		}
		for _, room := range scene.Root.Children() {
			got := map[facet.INode]int{}
			for _, neighbor := range room.Sector().Neighbors {
				got[neighbor.Model]++
			}
			want := map[facet.INode]int{}
			for _, other := range scene.Root.Children() {
				if other != room && other.DistanceTo(room) < 3 {
					want[other] = 1
				}
			}
			if !maps.Equal(got, want) {
				t.Fatalf("step %d: the room at %v has the neighbours %v, want %v", step, room.WorldPosition(), got, want)
			}
		}
	}
}

func TestANodeFollowsChangesToItsAncestorsSectorTypes(t *testing.T) {
	scene, room := facet.NewScene(""), facet.NewModel("room", facet.NewCubeMesh())
	shelf, book := facet.NewNode("shelf"), facet.NewNode("book")
	book.SetLocalPosition(50, 0, 0) // In no sector by its position.
	shelf.AddChildren(book)
	room.AddChildren(shelf)
	scene.Root.AddChildren(room)
	for i, step := range []struct {
		change func()
		inRoom bool
	}{
		{func() { room.SetSectorType(facet.SectorTypeSector) }, true},
		{func() { shelf.SetSectorType(facet.SectorTypeStandalone) }, false},
		{func() { shelf.ReplaceWith(facet.NewNode("")) }, true},
		{func() { scene.Root.AddChildren(book) }, false},
		{func() { room.AddChildren(book) }, true},
		{func() { room.SetSectorType(facet.SectorTypeObject) }, false},
	} {
		step.change()
		if got := book.Sector(); (got != nil) != step.inRoom || got != nil && got.Model != room {
			t.Errorf("step %d: the book is in %v", i, got)
		}
	}
}

// hotel returns a frame of so many rooms, in which the last one is a moving lift.
func hotel(rooms int) func() {
	scene, mesh := facet.NewScene(""), facet.NewCubeMesh()
	var lift *facet.Model
	for i := range rooms {
		lift = facet.NewModel("", mesh)
		lift.SetLocalPosition(2*float32(i%25), 0, 2*float32(i/25))
		lift.SetSectorType(facet.SectorTypeSector)
		scene.Root.AddChildren(lift)
	}
	camera := facet.NewCamera(16, 16)
	camera.SetBackend(facet.BackendCPU)
	camera.SectorRendering = true
	return func() {
		lift.SetWorldY(0.001 - lift.WorldPosition().Y)
		camera.Clear()
		camera.RenderScene(scene)
	}
}

func TestAMovingSectorAllocatesNothing(t *testing.T) { wantNoAllocations(t, 8, hotel(100)) }
