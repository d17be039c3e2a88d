package pipeline

import (
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// heapOfGlass returns a frame of blended boxes, all in a line of sight, that cross and contain each other.
func heapOfGlass(d generator, count int) *Frame {
	frame := &Frame{
		Projection: Projection{Width: 64, Height: 64, PixelsPerUnit: 32, Near: 0.1, Far: 100}, Eye: space.Identity(),
		Surfaces: []Surface{{Shading: Shading{Pass: Blended}}},
	}
	for i := range count {
		half := d.vector(2).Abs()
		item := Item{Geometry: &Geometry{Bounds: geom.Box{Min: half.Invert(), Max: half}}, World: space.Identity(), ID: uint32(i)}
		item.World.Origin = d.vector(2).Add(geom.Vector3{Z: -9})
		frame.Items = append(frame.Items, item)
	}
	return frame
}

func TestMendingDrawsEveryItemOnceWithinItsBudget(t *testing.T) {
	for _, count := range []int{2, 10, 40, 5000} {
		var p Pipeline
		p.Run(heapOfGlass(newGenerator(uint64(count)), count))
		finished := make([]int, count)
		for _, entry := range p.order {
			if piece := p.blended.piece(entry.piece); piece == nil || piece.remainder {
				finished[entry.index]++
			} else if finished[entry.index] == 0 {
				t.Fatalf("%d items: the near side of item %d comes before its far side", count, entry.index)
			}
		}
		if slices.Min(finished) != 1 || slices.Max(finished) != 1 {
			t.Errorf("%d items: each is drawn from %d to %d times", count, slices.Min(finished), slices.Max(finished))
		}
		if p.blended.budget < -relationCost {
			t.Errorf("%d items: the budget is overspent by %d", count, -p.blended.budget)
		}
	}
}

func TestParticlesKeepTheOrderOfDistance(t *testing.T) {
	frame := heapOfGlass(newGenerator(1), 40)
	for i := range frame.Items[2:] {
		frame.Items[i].Particle = true
	}
	var p Pipeline
	p.Run(frame)
	var distances []float32
	for _, entry := range slices.Backward(p.order) {
		if item := &frame.Items[entry.index]; item.Particle {
			distances = append(distances, item.World.Origin.Magnitude())
		}
	}
	if len(distances) != 38 || !slices.IsSorted(distances) {
		t.Errorf("from the last drawn, the particles are at %v", distances)
	}
}
