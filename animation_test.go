package facet_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// siblings loads two siblings with those names. The clip drives the second.
func siblings(t *testing.T, first, second, path, interpolation string, times []float32, values ...float32) (facet.INode, *facet.Animation) {
	t.Helper()
	var b gltftest.Builder
	b.Add("nodes", `{"children": [1, 2]}`)
	b.Add("nodes", `{"name": %q}`, first)
	b.Add("nodes", `{"name": %q}`, second)
	b.Add("scenes", `{"nodes": [0]}`)
	kind := map[string]string{"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3"}[path]
	b.Add("animations", `{"channels": [{"sampler": 0, "target": {"node": 2, "path": %q}}], "samplers": [{"input": %d, "output": %d, "interpolation": %q}]}`,
		path, b.Floats("SCALAR", times...), b.Floats(kind, values...), interpolation)
	library, err := facet.LoadGLTFData(bytes.NewReader(b.GLB()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return library.ExportedScene.Root.Children()[0], library.Animations[0]
}

// seekSibling shows a clip at a time, and returns the second child.
func seekSibling(root facet.INode, clip *facet.Animation, time float32) facet.INode {
	root.AnimationPlayer().PlayAnim(clip)
	root.AnimationPlayer().SetPlayhead(time)
	return root.Children()[1]
}

// glide returns a clip that takes a node along x in a second.
func glide(name, node string, from, to float32) *facet.Animation {
	a := facet.NewAnimation(name)
	a.AddPositionTrack(node, facet.InterpolationLinear, []float32{0, 1}, []facet.Vector3{{X: from}, {X: to}})
	return a
}

func wantLocalX(t *testing.T, what string, n facet.INode, x float32) {
	t.Helper()
	wantVector(t, what, n.LocalPosition(), vec(x, 0, 0))
}

func TestAPoseHoldsBeforeTheFirstKeyAndAfterTheLast(t *testing.T) {
	root, clip := siblings(t, "", "", "translation", "LINEAR", []float32{1, 2, 3}, 10, 0, 0, 20, 0, 0, 30, 0, 0)
	single, still := siblings(t, "", "", "translation", "LINEAR", []float32{1}, 7, 0, 0)
	wantNumber(t, "the length", clip.Length, 3)
	for _, at := range [][2]float32{{0, 10}, {1.5, 15}, {3, 30}, {4, 30}, {2.5, 25}, {1.25, 12.5}} {
		wantLocalX(t, "three keys", seekSibling(root, clip, at[0]), at[1])
		wantLocalX(t, "one key", seekSibling(single, still, at[0]), 7)
	}
}

func TestRotationsTakeTheShorterArc(t *testing.T) {
	root, clip := siblings(t, "", "", "rotation", "LINEAR", []float32{0, 1}, 0, 0, 0, 1, 0, 0, -0.7071, -0.7071)
	wantVector(t, "half way", seekSibling(root, clip, 0.5).Transform().MultVec(vec(1, 0, 0)), vec(0.7071, 0.7071, 0))
	root, clip = siblings(t, "", "", "rotation", "LINEAR", []float32{0, 1}, 0, 0, 0.7071, 0.7071, 0, 0, 0.7071, 0.7071)
	wantVector(t, "equal keys", seekSibling(root, clip, 0.5).Transform().MultVec(vec(1, 0, 0)), vec(0, 1, 0))
}

func TestSplineTangentsAreNotKeys(t *testing.T) {
	// x = 1 + t², whose slopes at 0 and 2 are 0 and 4. The outer tangents must not count.
	root, clip := siblings(t, "", "", "scale", "CUBICSPLINE", []float32{0, 2}, 9, 9, 9, 1, 1, 1, 0, 0, 0, 4, 0, 0, 5, 1, 1, 9, 9, 9)
	for _, time := range []float32{0, 0.5, 1, 2} {
		wantVector(t, "the scale", seekSibling(root, clip, time).LocalScale(), vec(1+time*time, 1, 1))
	}
}

func TestBadTracksAreRefused(t *testing.T) {
	add := func(times ...float32) func() {
		return func() {
			facet.NewAnimation("").AddScaleTrack("", facet.InterpolationStep, times, make([]facet.Vector3, 2))
		}
	}
	wantPanic(t, "as many", add(0))
	wantPanic(t, "in order", add(1, 0))
	wantPanic(t, "finite", add(float32(math.NaN()), 0))
}
