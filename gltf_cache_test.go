package facet_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// kit returns sixteen pieces that have one atlas, which half of them embed.
func kit(atlas image.Image) fstest.MapFS {
	files := fstest.MapFS{"atlas.png": {Data: gltftest.PNG(atlas)}}
	for i := range 16 {
		f := &file{}
		picture := f.Add("images", `{"uri": "atlas.png"}`)
		if i%2 == 0 {
			picture = f.Add("images", `{"name": "Atlas", "bufferView": %d}`, f.View(files["atlas.png"].Data, 0))
		}
		f.Add("textures", `{"source": %d}`, picture)
		f.addQuad("", fmt.Sprintf(`, "material": %d`, f.Add("materials", `{"name": "Kit", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "occlusionTexture": {"index": 0}}`)))
		files[fmt.Sprint(i, ".glb")] = &fstest.MapFile{Data: f.GLB()}
	}
	return files
}

func loadPiece(t testing.TB, files fstest.MapFS, i int, options facet.GLTFLoadOptions) *facet.Library {
	library, err := facet.LoadGLTFFileSystem(files, fmt.Sprint(i, ".glb"), &options)
	if err != nil {
		t.Error(err)
	}
	return library
}

func TestAKitLoadedWhileTheGameDrawsHoldsOneAtlasAndDrawsAsOnePieceDoes(t *testing.T) {
	files := kit(imageOf(1, green))
	onEachBackend(t, func(s *studio) {
		options := facet.GLTFLoadOptions{Cache: new(facet.LoadCache)}
		libraries := [16]*facet.Library{loadPiece(s, files, 0, options)}
		s.scene.Root.AddChildren(libraries[0].FindNode("Quad"))
		var loads sync.WaitGroup
		for i := 1; i < len(libraries); i++ {
			loads.Go(func() { libraries[i] = loadPiece(s, files, i, options) })
		}
		one, calls := s.shoot(), s.camera.Stats().DrawCalls
		loads.Wait()
		for _, library := range libraries[1:] {
			s.scene.Root.AddChildren(library.FindNode("Quad"))
			if library.Materials[0] != libraries[0].Materials[0] || library.Textures[0] != library.Materials[0].Texture {
				s.Error("a piece has a material or a texture of its own")
			}
		}
		s.shoot().wantSame(one)
		if stats := s.camera.Stats(); stats.DrawCalls != calls || stats.Parts != 16 {
			s.Errorf("sixteen pieces make a frame of %+v, and one takes %d draw calls", stats, calls)
		}
	})
}

func TestACacheSharesOnlyWhatIsEqualAndKeepsNothingAlive(t *testing.T) {
	cache, files := new(facet.LoadCache), kit(imageOf(1, green))
	first := loadPiece(t, files, 0, facet.GLTFLoadOptions{Cache: cache}).Materials[0]
	physical := loadPiece(t, files, 0, facet.GLTFLoadOptions{Cache: cache, PBR: true}).Materials[0]
	if physical == first || physical.Texture.Image() != first.Texture.Image() || physical.LightMap.Image() != first.LightMap.Image() {
		t.Error("with other options, the material must differ and its images must not")
	}
	if loadPiece(t, kit(imageOf(1, red)), 0, facet.GLTFLoadOptions{Cache: cache}).Materials[0] == first {
		t.Error("a material with another picture is shared")
	}
	if loadPiece(t, files, 0, facet.GLTFLoadOptions{}).Textures[0].Image() == first.Texture.Image() {
		t.Error("a load with no cache shares an image")
	}
	pixels := weak.Make(first.Texture.Image().(*image.RGBA))
	runtime.GC()
	if pixels.Value() != nil {
		t.Error("the atlas is still alive")
	}
	runtime.KeepAlive(cache)
}

func TestALoadReportsProgressAndCanBeCancelledAtAnyPoint(t *testing.T) {
	f := plantedFile(300, false)
	f.Add("textures", `{"source": %d}`, f.Image(imageOf(1, red)))
	f.addTexturedQuad()
	data := f.GLB()
	load := func(until float32) (reports []float32, err error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err = facet.LoadGLTFData(bytes.NewReader(data), &facet.GLTFLoadOptions{Context: ctx, Progress: func(done float32) {
			if reports = append(reports, done); done >= until {
				cancel()
			}
		}})
		return reports, err
	}
	all, err := load(2)
	if err != nil || len(all) < 20 || len(all) > 101 || !slices.IsSorted(all) || all[len(all)-1] != 1 {
		t.Fatalf("got %v after the reports %v", err, all)
	}
	for i, until := range all[:len(all)-1] {
		if reports, err := load(until); !errors.Is(err, context.Canceled) || len(reports) > i+1 {
			t.Errorf("cancelled at %v, it gives %v after the reports %v", until, err, reports)
		}
	}
}

// BenchmarkSixteenKitPieces compares loading them through a cache with loading them apart, and reports the memory of each way.
func BenchmarkSixteenKitPieces(b *testing.B) {
	files := kit(image.NewNRGBA(image.Rect(0, 0, 1024, 1024)))
	megabytes := map[bool]float64{}
	loader := func(cached bool) func() error {
		return func() error {
			var options facet.GLTFLoadOptions
			if cached {
				options.Cache = new(facet.LoadCache)
			}
			images := map[image.Image]*facet.Library{}
			for i := range 16 {
				library := loadPiece(b, files, i, options)
				images[library.Textures[0].Image()] = library
			}
			megabytes[cached] = 4 * float64(len(images))
			return nil
		}
	}
	ratio(b, timedFromClean(b, loader(false)), timedFromClean(b, loader(true)))
	b.ReportMetric(megabytes[false], "baseline-MiB")
	b.ReportMetric(megabytes[true], "MiB")
}
