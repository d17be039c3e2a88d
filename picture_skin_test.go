package facet_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

// tilesFile holds one primitive of three squares, 2 across and with the normal (0, 0.6, 0.8). Each follows one of
// the bones 0, 1 and 2, which take them to columns 8, 32 and 56.
func tilesFile() *file {
	f := &file{}
	var positions []float32
	var joints []uint8
	var indices []uint32
	for bone := range 3 {
		f.Add("nodes", `{"name": "%d", "translation": [%d, 0, -4]}`, bone, 3*bone-3)
		positions = append(positions, -1, -0.8, 0.6, 1, -0.8, 0.6, 1, 0.8, -0.6, -1, 0.8, -0.6)
		joints = append(joints, slices.Repeat([]uint8{uint8(bone), 0, 0, 0}, 4)...)
		first := uint32(4 * bone)
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
	}
	f.Add("nodes", `{"name": "Tiles", "mesh": 0, "skin": 0}`)
	f.Add("skins", `{"joints": [0, 1, 2]}`)
	f.Add("meshes", `{"primitives": [{"indices": %d, "attributes": {"POSITION": %d, "NORMAL": %d, "JOINTS_0": %d, "WEIGHTS_0": %d}}]}`,
		f.Indices(indices...), f.Floats("VEC3", positions...), f.Floats("VEC3", slices.Repeat([]float32{0, 0.6, 0.8}, 12)...),
		f.Accessor("VEC4", false, joints), f.Floats("VEC4", slices.Repeat([]float32{1, 0, 0, 0}, 12)...))
	return f
}

func TestEachPartOfASkinHasItsOwnNormalsAndFacing(t *testing.T) {
	// A sun along −Z gives a square the Z of its normal, which a scale divides by its own components.
	type part struct {
		scale        facet.Vector3
		front, sided facet.Color // What is seen if it is single-sided, and if it is double-sided.
	}
	squashedZ := grey(float32(0.8 / math.Hypot(0.6/0.5, 0.8)))
	plain := part{vec(1, 1, 1), grey(0.8), grey(0.8)}
	mirrored := part{vec(-1, 1, 1), grey(0.8), grey(0.8)}
	away := part{vec(1, 1, -1), empty, grey(0.8)}
	hidden := part{vec(0, 0, 0), empty, empty}
	squashed := part{vec(1, 0.5, 1), squashedZ, squashedZ}
	both := part{vec(-1, 0.5, 1), squashedZ, squashedZ}
	flattened := part{vec(1, 1, 0), white, white}
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, tilesFile())
		s.scene.Root.AddChildren(facet.NewDirectionalLight("sun", 1, 1, 1, 1))
		tiles := s.scene.Get("Tiles").(*facet.Model)
		for _, parts := range [][3]part{
			{plain, plain, mirrored}, {mirrored, plain, mirrored}, {mirrored, mirrored, hidden},
			{squashed, both, away}, {mirrored, flattened, hidden}, {away, squashed, plain},
		} {
			for bone, p := range parts {
				s.scene.Get(fmt.Sprint(bone)).SetLocalScaleVec(p.scale)
			}
			for _, perPixel := range []bool{false, true} {
				s.scene.World.PerPixelLighting = perPixel
				tiles.Mesh().Material().BackfaceCulling = true
				front := s.shoot()
				tiles.Mesh().Material().BackfaceCulling = false
				sided := s.shoot()
				for bone, p := range parts {
					front.want(8+24*bone, 32, p.front)
					sided.want(8+24*bone, 32, p.sided)
				}
			}
		}
	})
}

func TestASkinnedModelsOwnUnevenScaleLeavesItsNormalsAlone(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, tilesFile())
		s.scene.Root.AddChildren(facet.NewDirectionalLight("sun", 1, 1, 1, 1))
		s.scene.Get("Tiles").SetLocalScale(-1, 5, 0.5)
		s.shoot().want(32, 32, grey(0.8))
		s.scene.Get("0").SetLocalScale(-1, 1, 1)
		s.shoot().want(8, 32, grey(0.8)).want(32, 32, grey(0.8))
		if s.camera.Backend() == facet.BackendCPU {
			wantNoAllocations(s.T, 4, func() { s.camera.RenderScene(s.scene) })
		}
	})
}

// Expanded, the targets would take 20,001 × 1,000 × 12 bytes, which is 240 MB.
func TestSparseMorphTargetsCostWhatTheyMove(t *testing.T) {
	const vertices, targets = 20_001, 1000
	f := &file{}
	positions := f.Floats("VEC3", slices.Repeat([]float32{-1, -1, -4, 1, -1, -4, 0, 1, -4}, vertices/3)...)
	var list []string
	for i := range targets {
		list = append(list, fmt.Sprintf(`{"POSITION": %d}`, f.Add("accessors", `{"componentType": 5126, "type": "VEC3", "count": %d,
			"sparse": {"count": 1, "indices": {"bufferView": %d, "componentType": 5125}, "values": {"bufferView": %d}}}`,
			vertices, f.View([]uint32{uint32(18*i + 2)}, 0), f.View([]float32{0, 2, 0}, 0))))
	}
	f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}, "targets": [%s]}]}`, positions, strings.Join(list, ","))
	f.Add("nodes", `{"name": "Face", "mesh": 0}`)
	onEachBackend(t, func(s *studio) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s.scene = loaded(s, f)
		face := s.scene.Get("Face").(*facet.Model)
		face.Mesh().Dimensions()
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 24<<20 {
			s.Errorf("loading and preparing the mesh allocated %d bytes", allocated)
		}
		face.Mesh().MeshParts[0].Material = flat(red)
		s.shoot().want(32, 20, empty)
		face.SetMorphWeight("777", 1)
		s.shoot().want(32, 20, red)
		wantNumber(s.T, "the top", face.TightBounds().Max.Y, 3)
	})
}
