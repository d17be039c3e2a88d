package shadow

import (
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

func tiltedLight() space.Affine { return space.FromMatrix(geom.NewMatrix4Rotate(1, 0.3, 0.2, -1)) }

func TestASunsMapMovesByWholeTexels(t *testing.T) {
	scene := space.Pad(geom.Box{}, 500)
	first := FitSun(tiltedLight(), 256, space.Sphere{Radius: 10}, scene)
	for step := range 50 {
		seen := space.Sphere{Center: geom.NewVector3(0.013, 0.002, -0.007).Scale(float32(step * step)), Radius: 10}
		fit := FitSun(tiltedLight(), 256, seen, scene)
		moved := fit.Eye.Origin.Sub(first.Eye.Origin).Scale(fit.Projection.PixelsPerUnit)
		for _, texels := range []float64{float64(moved.Dot(fit.Eye.X)), float64(moved.Dot(fit.Eye.Y))} {
			if math.Abs(texels-math.Round(texels)) > 0.01 {
				t.Fatalf("the map has moved by %v texels", texels)
			}
		}
		if off := fit.Eye.Origin.Distance(seen.Center) * fit.Projection.PixelsPerUnit; off > 1 {
			t.Fatalf("the map is %v texels off its centre", off)
		}
	}
}

func TestASunsMapShrinksToASmallScene(t *testing.T) {
	scene := geom.Box{Min: geom.NewVector3(10, 0, 0), Max: geom.NewVector3(18, 0, 0)}
	fit := FitSun(tiltedLight(), 256, space.Sphere{Radius: 100}, scene)
	if want := float32(128 * usableFraction / 4); fit.Projection.PixelsPerUnit != want || fit.Eye.Origin.Distance(scene.Center()) > 0.1 {
		t.Errorf("the map has %v texels a unit about %v, want %v about the scene's centre", fit.Projection.PixelsPerUnit, fit.Eye.Origin, want)
	}
}

func TestASpotsMapHoldsItsConeAndEndsWithTheScene(t *testing.T) {
	scene := geom.Box{Max: geom.Vector3{Z: 16}}
	for lightRange, far := range map[float32]float32{5: 5, 1000: 16} {
		p := FitSpot(space.Identity(), 256, math.Pi/4, lightRange, scene).Projection
		if p.Far != far || p.PixelsPerUnit != 128*usableFraction {
			t.Errorf("with a range of %v the projection is %+v, want it to end at %v", lightRange, p, far)
		}
	}
}

func TestAnAtlasStacksMapsUntilItIsFull(t *testing.T) {
	var a Atlas
	for size, want := range map[int]int{4096: 4, 64: pipeline.MaxShadowMaps} {
		a.Reset()
		for room := true; room; {
			room = a.Allocate(size)
		}
		a.Pack(maxAtlasHeight)
		if last := a.Maps[len(a.Maps)-1]; int(last.Top) != size*(len(a.Maps)-1) || len(a.Depths) != size*size*len(a.Maps) {
			t.Fatalf("map %d of side %d is at row %v, in %d texels", len(a.Maps), size, last.Top, len(a.Depths))
		}
		if len(a.Maps) != want {
			t.Errorf("%d maps of side %d fit, want %d", len(a.Maps), size, want)
		}
	}
}

func TestPackingHalvesTheLargestMapsUntilTheyFit(t *testing.T) {
	var a Atlas
	for _, size := range []int{4096, 2048, 2048, 512} {
		a.Allocate(size)
	}
	a.Pack(4096)
	want := []pipeline.ShadowMap{{Size: 1024}, {Size: 1024, Top: 1024}, {Size: 1024, Top: 2048}, {Size: 512, Top: 3072}}
	if !slices.Equal(a.Maps, want) || len(a.Depths) != 1024*3584 {
		t.Errorf("got %v in %d texels, want %v", a.Maps, len(a.Depths), want)
	}
}
