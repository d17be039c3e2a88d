package raster

import (
	"fmt"
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
)

func TestLocateMatchesItsTwin(t *testing.T) {
	for seed := range uint64(100) {
		d := newDice(seed, 1+int(seed)*82, 8192-int(seed)*82)
		d.wild = true
		b, got, want := d.batch(pipeline.Opaque, 100, 3e4), make([]tileBox, 101), make([]tileBox, 101)
		locate(got[:100], b.Vertices, b.Indices, int32(d.lens.Width-1), int32(d.lens.Height-1))
		locateGo(want[:100], b.Vertices, b.Indices, int32(d.lens.Width-1), int32(d.lens.Height-1))
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %x, want %x", seed, got, want)
		}
	}
}

// kernels is one set of them.
type kernels struct {
	setUp           func(*easel, int, []pipeline.Vertex, []uint16) int
	cover           func(*easel, int, int, []patch) int
	interpolate     func(*easel, []patch, []pipeline.Vertex)
	nearest, linear func(*easel, int)
	merge           func(*easel, []patch)
}

// draw takes the i-th triangle of a batch through the kernels, and describes what set-up and cover made of it.
func (k *kernels) draw(e *easel, b *pipeline.Batch, i int) string {
	e.pass, e.cutoff = b.Pass, b.Cutoff
	if k.setUp(e, i, b.Vertices, b.Indices[3*i:][:3]) == 0 {
		return "nothing"
	}
	patches := make([]patch, tilePackets+1)
	patches = patches[:k.cover(e, i, i+1, patches)]
	slices.Sort(patches)
	for group := range slices.Chunk(patches, shadeGroup) {
		if k.interpolate(e, group, b.Vertices); b.Image != nil {
			e.texture.set(b.Image.Texels(), &b.Shading)
			map[bool]func(*easel, int){false: k.nearest, true: k.linear}[b.Sampler.Linear](e, len(group))
		}
		k.merge(e, group)
	}
	described := e.triangles[i]
	described.edges.value[3], described.edges.perX[3], described.edges.perY[3] = 0, 0, 0
	for _, zero := range []*float32{&described.fromX, &described.fromY, &described.nearnessX, &described.nearnessY} {
		*zero += 0 // Makes −0 print as 0.
	}
	return fmt.Sprintf("%+v %x", described, patches)
}

func TestTileKernelsGiveTheBitsOfTheirTwins(t *testing.T) {
	fast := kernels{setUp, cover, interpolate, sampleNearest, sampleLinear, merge}
	plain := kernels{setUpGo, coverGo, interpolateGo, sampleNearestGo, sampleLinearGo, mergeGo}
	for seed := range uint64(60) {
		d := newDice(seed, tileSize, tileSize)
		d.wild = seed%2 == 1
		got := &easel{tile: &tile{}, tolerance: 1e-5, divide: float32(seed / 2 % 2), keep: float32(1 - seed/2%2)}
		want := *got
		want.tile = &tile{}
		for _, b := range d.scene(30, 8000) {
			boxes := make([]tileBox, 30)
			locateGo(boxes, b.Vertices, b.Indices, tileSize-1, tileSize-1)
			for i, box := range boxes {
				if box == nowhere {
					continue
				}
				if g, w := fast.draw(got, &b, i), plain.draw(&want, &b, i); g != w {
					t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, g, w)
				}
				if got.color != want.color || got.tile.depth != want.tile.depth {
					t.Fatalf("seed %d: the pixels of %+v differ", seed, b.Shading)
				}
			}
		}
	}
}
