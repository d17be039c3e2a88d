package gltf_test

import (
	"testing"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

func TestChannelWidthFollowsItsProperty(t *testing.T) {
	var b gltftest.Builder
	b.Add("nodes", `{"mesh": %d}`, b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}, "targets": [{}, {}]}]}`, b.Triangle()))
	b.Add("animations", `{"name": "Blink", "samplers": [
		{"input": %d, "output": %d, "interpolation": "STEP"}, {"input": %d, "output": %d, "interpolation": "CUBICSPLINE"}],
		"channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}, {"sampler": 1, "target": {"node": 0, "path": "weights"}}]}`,
		b.Floats("SCALAR", 3), b.Accessor("VEC4", true, []int8{0, 0, 0, -127}), b.Floats("SCALAR", 2), b.Floats("SCALAR", 1, 2, 3, 4, 5, 6))
	equal(t, decode(t, &b).Animations, []gltf.Animation{{Name: "Blink", Duration: 3, Channels: []gltf.Channel{
		{Property: gltf.Rotation, Interpolation: gltf.Step, Times: []float32{3}, Width: 4, Values: []float32{0, 0, 0, -1}},
		{Property: gltf.Weights, Interpolation: gltf.CubicSpline, Times: []float32{2}, Width: 2, Values: []float32{1, 2, 3, 4, 5, 6}},
	}}})
}

func TestSkippedChannelsSetTheDurationButUnusedSamplersDoNot(t *testing.T) {
	var b gltftest.Builder
	b.Add("nodes", `{}`)
	b.Add("animations", `{"samplers": [{"input": %[1]d, "output": %[1]d}, {"input": %[2]d, "output": %[2]d}],
		"channels": [{"sampler": 0, "target": {"path": "scale"}}, {"sampler": 0, "target": {"node": 0, "path": "pointer"}}]}`,
		b.Floats("SCALAR", 1, 2), b.Floats("SCALAR", 9))
	equal(t, decode(t, &b).Animations, []gltf.Animation{{Duration: 2}})
}

func TestKeysMayRepeatATimeButNotGoBack(t *testing.T) {
	file := func(times ...float32) *gltftest.Builder {
		b := &gltftest.Builder{}
		b.Add("animations", `{"samplers": [{"input": %d, "output": %d}], "channels": [{"sampler": 0, "target": {"node": %d, "path": "translation"}}]}`,
			b.Floats("SCALAR", times...), b.Triangle(), b.Add("nodes", `{}`))
		return b
	}
	equal(t, decode(t, file(0, 1, 1)).Animations[0].Channels[0].Times, []float32{0, 1, 1})
	refused(t, file(0, 2, 1).GLB(), gltf.Options{}, "animation 0: channel 0: sampler 0: input: key 2 goes back in time")
}
