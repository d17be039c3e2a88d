package facet_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// plantedFile returns a file of trees that stand side by side or, if deep, each on the next.
func plantedFile(trees int, deep bool) *file {
	f, r := &file{}, rand.New(rand.NewPCG(1, 1))
	f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}}]}`, f.Triangle())
	var roots []int
	for i := range trees {
		children := []byte(nil)
		if deep && i > 0 {
			children, _ = json.Marshal(roots)
			children, roots = append([]byte(`, "children": `), children...), nil
		}
		sin, cos := math.Sincos(math.Pi * r.Float64())
		roots = append(roots, f.Add("nodes", `{"name": "Tree.%d", "mesh": 0, "translation": [%v, 0, %v], "rotation": [0, %v, 0, %v] %s}`,
			i, 1000*r.Float32(), 1000*r.Float32(), float32(sin), float32(cos), children))
	}
	list, _ := json.Marshal(roots)
	f.Add("scenes", `{"nodes": %s}`, list)
	return f
}

// timedFromClean returns a function that times work, with no earlier garbage for it to collect.
func timedFromClean(b *testing.B, work func() error) func() time.Duration {
	return func() time.Duration {
		runtime.GC()
		start := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
}

func timedLoad(b *testing.B, data []byte) func() time.Duration {
	return timedFromClean(b, func() error {
		_, err := facet.LoadGLTFData(bytes.NewReader(data), nil)
		return err
	})
}

// BenchmarkLoadAgainstBareJSON compares loading 50,000 nodes with json.Unmarshal of the same text.
func BenchmarkLoadAgainstBareJSON(b *testing.B) {
	text := plantedFile(50_000, false).GLTF()
	ratio(b, timedFromClean(b, func() error { return json.Unmarshal(text, new(any)) }), timedLoad(b, text))
}

// BenchmarkLoadTenTimesTheNodes compares loading 200,000 nodes with loading 20,000.
func BenchmarkLoadTenTimesTheNodes(b *testing.B) {
	for _, shape := range []string{"wide", "deep"} {
		b.Run(shape, func(b *testing.B) {
			ratio(b, timedLoad(b, plantedFile(20_000, shape == "deep").GLB()), timedLoad(b, plantedFile(200_000, shape == "deep").GLB()))
		})
	}
}
