package pipeline

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// generator draws test values, of which a few are as awkward as floats get.
type generator struct {
	*rand.Rand
	awkward bool
}

func newGenerator(seed uint64) generator {
	return generator{rand.New(rand.NewPCG(seed, 7)), seed%4 == 3}
}

func (d generator) float(reach float32) float32 {
	if d.awkward && d.IntN(60) == 0 {
		return []float32{0, 1e30, -1e30, 1e-40, float32(math.Inf(1)), float32(math.NaN())}[d.IntN(6)]
	}
	return (2*d.Float32() - 1) * reach
}

func (d generator) vector(reach float32) geom.Vector3 {
	return geom.NewVector3(d.float(reach), d.float(reach), d.float(reach))
}

// cluster returns triangles that are from far under a pixel to far over the screen in size.
func (d generator) cluster() *cluster {
	var a Attributes
	var indices []uint32
	centre, size := d.vector(2), float32(math.Pow(10, 4*d.Float64()-2.5))
	count := 1 + d.IntN(clusterVertices-3)
	for range count {
		a.Positions, a.Normals = append(a.Positions, centre.Add(d.vector(size))), append(a.Normals, d.vector(1))
		a.UVs, a.Colors = append(a.UVs, geom.Vector2{X: d.float(3), Y: d.float(3)}), append(a.Colors, [4]float32{d.float(2), 1, 0.5, d.float(1)})
	}
	a.Positions[0] = (geom.Vector3{})
	if d.IntN(2) == 0 {
		a.Colors = nil
	}
	for range 3 * d.IntN(clusterTriangles) {
		indices = append(indices, d.Uint32N(uint32(count)))
	}
	var g Geometry
	new(Builder).Build(&g, &a, Triangles, append(indices, 0, 0, 0))
	return &g.clusters[0]
}

func (d generator) vertexScratch() *vertexScratch {
	projection := Projection{Width: 1 + d.IntN(400), Height: 1 + d.IntN(300), PixelsPerUnit: 50, Near: 0.5, Far: 9, Orthographic: d.IntN(3) == 0}
	w := &vertexScratch{
		screen:    projection.screen(),
		modelView: space.Affine{X: d.vector(1), Y: d.vector(1), Z: d.vector(1), Origin: geom.Vector3{Z: -4}},
		normals:   [3]geom.Vector3{d.vector(1), d.vector(1), d.vector(1)},
		lighting:  Lighting(d.IntN(3)), prelit: d.IntN(2) == 0,
		ambient: d.vector(1), tint: [4]float32{1, d.float(1), 0.5, 0.25},
		uv: UVMap{{d.float(2), d.float(2), d.float(2)}, {d.float(2), d.float(2), d.float(2)}},
	}
	for range d.IntN(3) {
		w.suns = append(w.suns, Sun{ToLight: d.vector(1), Color: d.vector(2)})
	}
	for range d.IntN(3) {
		w.punctual = append(w.punctual, PunctualLight{Position: d.vector(5), Color: d.vector(9), Range: 1 + 20*d.Float32(), ConeAxis: d.vector(3), ConeOffset: float32(d.IntN(2))})
	}
	for i := range w.used {
		w.r[i], w.extra[1][i] = d.float(1), d.float(1)
		w.used[i] = uint8(d.IntN(2) * (i / 16 % 2))
	}
	return w
}

func skipWithoutAVX2(t *testing.T) {
	t.Helper()
	if !simd.AVX2() {
		t.Skip("no AVX2 kernels to compare with Go in this build or on this processor")
	}
}

func sameFloat(a, b float32) bool { return a == b || math.IsNaN(float64(a)) && math.IsNaN(float64(b)) }

func sameVertex(a, b Vertex) bool {
	floats := func(v Vertex) []float32 {
		return []float32{v.X, v.Y, v.U, v.V, v.R, v.G, v.B, v.A, v.InvDepth, v.Extra[0], v.Extra[1], v.Extra[2]}
	}
	return slices.EqualFunc(floats(a), floats(b), sameFloat)
}

func TestAVX2KernelsMatchGo(t *testing.T) {
	skipWithoutAVX2(t)
	for seed := range uint64(400) {
		d := newGenerator(seed)
		c, fast := d.cluster(), d.vertexScratch()
		plain, n := *fast, len(c.blocks)*lanes

		project(fast, c.blocks)
		projectGo(&plain, c.blocks)
		for _, rows := range [][2]*row{{&fast.x, &plain.x}, {&fast.y, &plain.y}, {&fast.z, &plain.z}, {&fast.screenX, &plain.screenX}} {
			if !slices.EqualFunc(rows[0][:], rows[1][:], sameFloat) {
				t.Fatalf("seed %d: project differs", seed)
			}
		}
		classify(fast, c.triangles)
		classifyGo(&plain, c.triangles)
		if !reflect.DeepEqual([]triangleSet{fast.front, fast.back, fast.toClip}, []triangleSet{plain.front, plain.back, plain.toClip}) {
			t.Fatalf("seed %d: classify differs", seed)
		}
		shade(fast, c.blocks, c.colors)
		shadeGo(&plain, c.blocks, c.colors)
		got, want := make([]Vertex, n+1), make([]Vertex, n)
		count := pack(fast, c.blocks, got[:n], 100)
		if !slices.EqualFunc(got[:count], want[:packGo(&plain, c.blocks, want, 100)], sameVertex) || got[n] != (Vertex{}) {
			t.Fatalf("seed %d: shade or pack differs", seed)
		}
		for i, used := range fast.used[:n] {
			if used == 1 && fast.slots[i] != plain.slots[i] {
				t.Fatalf("seed %d: vertex %d has slot %d, want %d", seed, i, fast.slots[i], plain.slots[i])
			}
		}
	}
}

func TestOnlyTrianglesThatCoverNoPixelCentreAreDropped(t *testing.T) {
	projection, d := Projection{Width: 8, Height: 8, PixelsPerUnit: 1, Near: 1, Far: 2}, newGenerator(0)
	s, dropped := projection.screen(), 0
	for range 20000 {
		var p [3]point
		for i := range p {
			p[i] = point{float32(d.IntN(24)-8) / 8, float32(d.IntN(24)+40) / 8}
		}
		if winding(p[0], p[1], p[2]) <= 0 || s.mayCover(p[0], p[1], p[2]) {
			continue
		}
		dropped++
		for i := range 64 {
			if c := (point{float32(i % 8), float32(i / 8)}); winding(p[0], p[1], c) >= 0 && winding(p[1], p[2], c) >= 0 && winding(p[2], p[0], c) >= 0 {
				t.Fatalf("%v covers %v", p, c)
			}
		}
	}
	if dropped < 3000 {
		t.Errorf("only %d of about 10,000 slivers were dropped", dropped)
	}
}

func TestColorCurvesFollowSRGB(t *testing.T) {
	for step := range 256 {
		c := float64(step) / 255
		linear := c / 12.92
		if c > 0.04045 {
			linear = math.Pow((c+0.055)/1.055, 2.4)
		}
		oneStep := max(2.4*linear/(c+0.055), 1/12.92) / 255
		if got := float64(Linear(float32(c))); math.Abs(got-linear) > oneStep/70 {
			t.Errorf("Linear(%d/255) = %v, want %v", step, got, linear)
		}
		column := simd.Column{float32(c)}
		DecodeColumn(8, &column, new(simd.Vector))
		if math.Abs(float64(column[0])-linear) > oneStep/50 {
			t.Errorf("DecodeColumn gives %v for %d/255, want %v", column[0], step, linear)
		}
		EncodeColumn(8, &column, new(simd.Vector))
		if math.Abs(255*float64(column[0])-float64(step)) > 0.3 {
			t.Errorf("EncodeColumn gives %v/255, want %d", 255*column[0], step)
		}
		if got := 255 * float64(encode(float32(linear))); math.Abs(got-float64(step)) > 0.3 {
			t.Errorf("encode(%v) = %v/255, want %d", linear, got, step)
		}
	}
}

func TestSortIsStable(t *testing.T) {
	d := newGenerator(0)
	for _, n := range []int{0, 1, 31, 32, 1000} {
		var list []sortEntry
		for i := range n {
			list = append(list, sortEntry{key: d.Uint64() & 0x0300_0000_0101_0003, index: int32(i)})
		}
		want := slices.Clone(list)
		slices.SortStableFunc(want, func(a, b sortEntry) int { return cmp.Compare(a.key, b.key) })
		if got, _ := radixSort(list, nil); !slices.Equal(got, want) {
			t.Errorf("%d keys are out of order", n)
		}
	}
}
