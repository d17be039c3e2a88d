package facet_test

import (
	"bytes"
	"log/slog"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

func fuzzSeeds() []*file {
	seeds := []*file{fullTriangle(), linesAndPointsFile(), uvSetsFile(1), extrasFile(), puppetFile(vec(0, 0, -2), up), morphFile()}
	seeds = append(seeds, addOnFile(olderSettings), villageFile("Parts:", `"t3dGlobals__": {},`), nestedFile(4, "Leaf"))
	extensions, pictures := extensionFiles(), gltftest.WebPs()
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		seeds = append(seeds, extensions[name])
	}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		seeds = append(seeds, webPFile(pictures[name]))
	}
	sparse := &file{}
	sparse.Add("accessors", `{"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 2,
		"indices": {"bufferView": %d, "componentType": 5121}, "values": {"bufferView": %d}}}`,
		sparse.View([]uint8{1, 2}, 0), sparse.View([]float32{1, 0, -1, 0, 1, -1}, 0))
	sparse.Add("materials", `{"alphaMode": "BLEND", "doubleSided": true}`)
	sparse.Add("meshes", `{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 0}, "mode": 5, "material": 0}]}`)
	sparse.Add("cameras", `{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}}`)
	sparse.Set("nodes", `[{"mesh": 0, "children": [1], "scale": [1, -2, 3]}, {"camera": 0, "rotation": [0, 0, 0, 1]}]`)
	return append(seeds, sparse)
}

// FuzzLoad checks that any bytes are refused with a printable error, or else can be drawn, within
// an amount of memory that follows from the limits.
func FuzzLoad(f *testing.F) {
	island, err := os.ReadFile("assets/island.glb")
	if err != nil {
		f.Fatal(err)
	}
	level, err := os.ReadFile("testdata/level.glb")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(island)
	f.Add(level)
	for _, seed := range append(fuzzSeeds(), switchesFile(), dracoFile(f, "torus-speed0.drc", dracoAttributes), dracoFile(f, "torus-speed10.drc", dracoAttributes)) {
		f.Add(seed.GLB())
		f.Add(seed.GLTF())
	}
	facet.SetLogger(slog.New(slog.DiscardHandler))
	defer facet.SetLogger(nil)
	options := facet.GLTFLoadOptions{CameraWidth: 24, CameraHeight: 16, MaxBytes: 2 << 20, MaxPixels: 1 << 18, MaxNodes: 256, MaxDepth: 32}
	if _, err := facet.LoadGLTFData(bytes.NewReader(island), &options); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		library, err := facet.LoadGLTFData(bytes.NewReader(data), &options)
		if err == nil {
			drawLibrary(library)
		} else if strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the error %q holds a control character", err)
		}
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 128<<20+1000*uint64(len(data)) {
			t.Errorf("%d bytes made it allocate %d", len(data), allocated)
		}
	})
}

// drawLibrary renders the scene from the origin and through its first camera, at rest and animated.
func drawLibrary(library *facet.Library) {
	scene, cameras := library.ExportedScene, []*facet.Camera{facet.NewCamera(24, 16)}
	for _, node := range scene.Root.Children() {
		for _, n := range append(node.Children(), node) {
			if camera, ok := n.(*facet.Camera); ok && len(cameras) == 1 {
				cameras = append(cameras, camera)
			}
		}
	}
	draw := func() {
		for _, camera := range cameras {
			camera.SetBackend(facet.BackendCPU)
			camera.Clear()
			camera.RenderScene(scene)
			camera.Image()
		}
	}
	draw()
	if len(library.Animations) > 0 {
		player := scene.Root.AnimationPlayer()
		player.PlayAnim(library.Animations[0])
		player.Update(0.5)
		draw()
	}
}
