package gltf_test

import (
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

func TestASmallFileThatAsksForMuchIsRefusedBeforeAllocating(t *testing.T) {
	const zeros = `{"componentType": 5126, "type": "VEC3", "count": %d}`
	sharedByScenes := func(b *gltftest.Builder, node int) {
		for range 2000 {
			b.Add("scenes", `{"nodes": [%d]}`, node)
		}
	}
	for name, build := range map[string]func(b *gltftest.Builder){
		"an accessor": func(b *gltftest.Builder) { addMesh(b, b.Add("accessors", zeros, 900_000_000)) },
		"meshes that share an accessor": func(b *gltftest.Builder) {
			positions := b.Add("accessors", zeros, 90_000)
			for range 500 {
				addMesh(b, positions)
			}
		},
		"instances": func(b *gltftest.Builder) {
			b.Add("nodes", `{"mesh": %d, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": %d}}}}`,
				addMesh(b, b.Triangle()), b.Add("accessors", zeros, 10_000_000))
		},
		"scenes that share a subtree": func(b *gltftest.Builder) {
			node := b.Add("nodes", `{}`)
			for range 2000 {
				node = b.Add("nodes", `{"children": [%d]}`, node)
			}
			sharedByScenes(b, node)
		},
		"scenes that share extras": func(b *gltftest.Builder) {
			sharedByScenes(b, b.Add("nodes", `{"extras": {"list": [%s0]}}`, strings.Repeat("0,", 9000)))
		},
		"a compressed view": func(b *gltftest.Builder) {
			addMesh(b, b.Add("accessors", `{"bufferView": %d, "componentType": 5126, "type": "VEC3", "count": 3}`,
				b.CompressedView(make([]byte, 64), "ATTRIBUTES", "NONE", 100_000_000, 12)))
		},
		"images that share a view": func(b *gltftest.Builder) {
			view := b.View(gltftest.PNG(image.NewGray(image.Rect(0, 0, 1024, 1024))), 0)
			for range 300 {
				useImage(b, b.Add("images", `{"bufferView": %d}`, view))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			var b gltftest.Builder
			build(&b)
			data := b.GLB()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			refused(t, data, gltf.Options{}, "which the option Max")
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20 {
				t.Errorf("a file of %d bytes allocated %d", len(data), allocated)
			}
		})
	}
}
