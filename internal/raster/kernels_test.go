package raster

import (
	"fmt"
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

func TestAVX2LocateMatchesGo(t *testing.T) {
	skipWithoutAVX2(t)
	for seed := range uint64(100) {
		d := newGenerator(seed, 1+int(seed)*82, 8192-int(seed)*82)
		d.wild = true
		b, got, want := d.batch(pipeline.Opaque, 100, 3e4), make([]tileBox, 101), make([]tileBox, 101)
		locate(got[:100], b.Vertices, b.Indices, int32(d.projection.Width-1), int32(d.projection.Height-1))
		locateGo(want[:100], b.Vertices, b.Indices, int32(d.projection.Width-1), int32(d.projection.Height-1))
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %x, want %x", seed, got, want)
		}
	}
}

func skipWithoutAVX2(t *testing.T) {
	t.Helper()
	if !simd.AVX2() {
		t.Skip("no AVX2 kernels to compare with Go in this build or on this processor")
	}
}

// kernels is one set of them: assembly or Go.
type kernels struct {
	setUp           func(*tileBuffer, int, []pipeline.Vertex, []uint16) int
	cover           func(*tileBuffer, int, int, []patch) int
	interpolate     func(*tileBuffer, []patch, []pipeline.Vertex)
	reconstruct     func(*tileBuffer, []patch, []pipeline.Vertex)
	nearest, linear func(*texture, *fragments, int, int)
	merge, combine  func(*tileBuffer, []patch)
}

// draw takes the i-th triangle of a batch through the kernels, and describes what set-up and cover made of it.
func (k *kernels) draw(e *tileBuffer, b *pipeline.Batch, i int) string {
	e.pass, e.cutoff = b.Pass, b.Cutoff
	if k.setUp(e, i, b.Vertices, b.Indices[3*i:][:3]) == 0 {
		return "nothing"
	}
	patches := make([]patch, tilePackets+1)
	patches = patches[:k.cover(e, i, i+1, patches)]
	slices.Sort(patches)
	for group := range slices.Chunk(patches, shadeGroup) {
		k.interpolate(e, group, b.Vertices)
		if b.Image != nil {
			var t texture
			t.set(b.Image.Levels(pipeline.Usage{})[0], b.Sampler, b.TextureAlpha)
			map[bool]func(*texture, *fragments, int, int){false: k.nearest, true: k.linear}[b.Sampler.Linear](&t, &e.fragments, 0, len(group))
		}
		e.depthOnly = i%5 == 0
		if b.Pass != pipeline.Blended || i%2 == 0 {
			k.merge(e, group)
			continue
		}
		k.reconstruct(e, group, b.Vertices) // Its results are tested by way of the pixels that they keep.
		e.dstFactor.rgb, e.dstFactor.a = e.extra, e.position[i%3]
		k.combine(e, group)
	}
	described := e.triangles[i]
	described.edges.value[3], described.edges.perX[3], described.edges.perY[3] = 0, 0, 0
	for _, zero := range []*float32{&described.fromX, &described.fromY, &described.invDepthX, &described.invDepthY} {
		*zero += 0 // Makes −0 print as 0.
	}
	return fmt.Sprintf("%+v %x", described, patches)
}

func TestAVX2TileKernelsMatchGo(t *testing.T) {
	skipWithoutAVX2(t)
	fast := kernels{setUp, cover, interpolate, reconstruct, sampleNearest, sampleBilinear, merge, combine}
	plain := kernels{setUpGo, coverGo, interpolateGo, reconstructGo, sampleNearestGo, sampleBilinearGo, mergeGo, combineGo}
	for seed := range uint64(60) {
		d := newGenerator(seed, tileSize, tileSize)
		d.wild = seed%2 == 1
		got := &tileBuffer{tile: &tile{}, tolerance: 1e-5, wPerDepth: float32(seed / 2 % 2), wOffset: float32(1 - seed/2%2)}
		got.unprojection = unprojection{-0.1, 0.5, 0.01, 0.5, 1.5}
		want := *got
		want.tile = &tile{}
		for _, b := range d.scene(30, 8000) {
			boxes := make([]tileBox, 30)
			locateGo(boxes, b.Vertices, b.Indices, tileSize-1, tileSize-1)
			for i, box := range boxes {
				if box == emptyTileBox {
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

func TestAVX2ShadowKernelsMatchGo(t *testing.T) {
	skipWithoutAVX2(t)
	const size, stride = tileSize, tileSize + 2
	for seed := range uint64(40) {
		d := newGenerator(seed, 1, 1)
		var drawn tile
		for i := range tilePackets * lanes {
			drawn.depth[i/lanes][i%lanes] = d.between(0, 1) * float32(d.IntN(2))
		}
		scale, copied := []depthConversion{{inverse: 4000, offset: -5000}, {linear: -4e4, offset: 36000}}[seed%2], drawn
		got, want := make([]int16, size*stride), make([]int16, size*stride)
		storeShadowTile(got, stride, &drawn, &scale)
		storeShadowTileGo(want, stride, &copied, &scale)
		if !slices.Equal(got, want) || drawn != (tile{}) {
			t.Fatalf("seed %d: storeShadowTile differs", seed)
		}

		for i := 0; seed%6 == 0 && i < len(got); i++ { // Mostly lit.
			got[i] = int16(max(int(got[i]), min(d.IntN(12), 1)*pipeline.FarthestDepth))
		}
		d.wild = true
		lookup := shadowLookup{[4][4]float32{{64, 1, 0, 0}, {0, 64, 1, 0}, {0, 0, 3e4, 9}, {0, 0.1, 0, 1}}, got, stride, size - 1, 0.5, size - 3, seed%4 == 0}
		var position simd.Vector
		var lit, wantLit simd.Column
		for i := range 3 * simd.ColumnLength {
			position[i%3][i/3] = d.between(-0.1, 1.2)
			if first := i / 3 &^ 7; seed%3 == 0 && first != i/3 { // Neighbours on the map, as near the camera.
				position[i%3][i/3] = position[i%3][first]*0.999 + d.between(0, 0.002)
			}
		}
		filterShadow(&lit, &position, 1+int(seed)%shadeGroup, &lookup)
		filterShadowGo(&wantLit, &position, 1+int(seed)%shadeGroup, &lookup)
		if lit != wantLit {
			t.Fatalf("seed %d: the filter differs:\n%v\n%v", seed, lit[:8], wantLit[:8])
		}
	}
}
