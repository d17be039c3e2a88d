package raster

import (
	"bytes"
	"image/color"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
)

func render(projection *pipeline.Projection, batches []pipeline.Batch) *Target {
	t := NewTarget(projection.Width, projection.Height, 1)
	t.Clear(color.RGBA{})
	t.Draw(&pipeline.Frame{Projection: *projection}, batches)
	return t
}

func TestAgreesWithANaiveRasterizer(t *testing.T) {
	for seed, c := range []struct {
		width, height, triangles int
		largest                  float64
	}{
		{1, 1, 3, 4}, {1, 77, 5, 40}, {77, 1, 5, 40}, {3, 5, 3, 9}, {63, 65, 10, 8000}, {64, 64, 900, 3}, {129, 127, 40, 100},
		{201, 67, 2000, 4}, {331, 199, 12, 8000}, {1279, 721, 200, 200}, {3840, 2160, 300, 250},
	} {
		d := newGenerator(uint64(seed), c.width, c.height)
		batches := d.scene(c.triangles, c.largest)
		target, doubts := render(&d.projection, batches), 0
		depth := target.AppendDepth(nil)
		for i, want := range drawNaively(&d.projection, batches) {
			if want.doubtful {
				doubts++
				continue
			}
			got, invDepth := target.Image().Pix[4*i:][:4], float64(d.projection.InvDepth(depth[i]))
			near := func(a uint8, b float64) bool { return math.Abs(float64(a)-b) <= 3 }
			if !slices.EqualFunc(got, want.color[:], near) || math.Abs(invDepth-want.invDepth) > 1e-3 {
				t.Fatalf("%+v: pixel (%d, %d) is %v at invDepth %v, want %+v", c, i%c.width, i/c.width, got, invDepth, want)
			}
		}
		if doubts > len(depth)/5 {
			t.Errorf("%+v: %d pixels were too close to call, which leaves the test weak", c, doubts)
		}
	}
}

// A mesh of jittered cells, with half-transparent triangles, must blend every pixel exactly once.
func TestMeshesAreWatertight(t *testing.T) {
	for seed, cell := range []float32{1.5, 3, 17, 150, 5000} {
		d := newGenerator(uint64(seed), 151, 133)
		n := uint16(160/cell) + 3
		b := pipeline.Batch{Shading: pipeline.Shading{Pass: pipeline.Blended}}
		for i := range n * n {
			v := d.vertex((float32(i%n)-1)*cell, (float32(i/n)-1)*cell, max(cell/5-0.25, 0))
			b.Vertices = append(b.Vertices, pipeline.Vertex{X: v.X, Y: v.Y, R: 1, A: 0.4, InvDepth: 1})
			if i%n > 0 && i/n > 0 {
				b.Indices = append(b.Indices, i-1, i, i-n, i-1, i-n, i-n-1)
			}
		}
		if pix := render(&d.projection, []pipeline.Batch{b}).Image().Pix; !bytes.Equal(pix, bytes.Repeat([]byte{102, 0, 0, 102}, 151*133)) {
			t.Errorf("cells of %v pixels leave a crack or an overlap", cell)
		}
	}
}

func TestAnEdgeMovesInStepsOfASubpixel(t *testing.T) {
	projection := pipeline.Projection{Width: 1, Height: 1}
	for step := -2; step <= 2; step++ {
		x := 0.5 + float32(step)/pipeline.Subpixels
		b := pipeline.Batch{Indices: []uint16{0, 1, 2}, Vertices: []pipeline.Vertex{{X: x, Y: -9, InvDepth: 1}, {X: x, Y: 9, InvDepth: 1}, {X: 9, InvDepth: 1}}}
		if covered := render(&projection, []pipeline.Batch{b}).Image().Pix[3] == 255; covered != (step <= 0) {
			t.Errorf("with the left edge %d subpixels past the centre, covered is %t", step, covered)
		}
	}
}

func TestAnyTrianglesGiveOnePictureOnAnyNumberOfWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(3) {
		d := newGenerator(seed, 333, 141)
		d.Awkward = true
		batches := append(d.scene(3000, 12), d.scene(10, 1e5)...)
		runtime.GOMAXPROCS(1)
		alone := render(&d.projection, batches)
		for _, workers := range []int{2, 8} {
			runtime.GOMAXPROCS(workers)
			if shared := render(&d.projection, batches); !bytes.Equal(shared.Image().Pix, alone.Image().Pix) || !slices.Equal(shared.tiles, alone.tiles) {
				t.Errorf("seed %d: %d workers draw another picture", seed, workers)
			}
		}
	}
}

func TestDeepOverdrawInOneTileKeepsTheNearest(t *testing.T) {
	projection, b := pipeline.Projection{Width: 64, Height: 64}, pipeline.Batch{}
	for i := range uint16(3 * maxTriangles) {
		q, size := 1+float32(min(i, 4000)-max(i, 4000)+4000)/100, float32(200-i%2*197)
		red := map[bool]float32{true: q}[i == 4000]
		b.Vertices = append(b.Vertices, pipeline.Vertex{R: red, InvDepth: q}, pipeline.Vertex{Y: size, R: red, InvDepth: q}, pipeline.Vertex{X: size, R: red, InvDepth: q})
		b.Indices = append(b.Indices, 3*i, 3*i+1, 3*i+2)
	}
	if pix := render(&projection, []pipeline.Batch{b}).Image().Pix; !bytes.Equal(pix, bytes.Repeat([]byte{255, 0, 0, 255}, 64*64)) {
		t.Error("the nearest of the triangles does not fill the picture")
	}
}
