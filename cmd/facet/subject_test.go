package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func TestTheFileGivesTheSizeAndBackgroundUnlessFlagsDo(t *testing.T) {
	name := filepath.Join(t.TempDir(), "level.gltf")
	err := os.WriteFile(name, []byte(`{"asset": {"version": "2.0"}, "nodes": [{"camera": 0}], "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
		"scenes": [{"nodes": [0], "extras": {"t3dCollections__": {}, "t3dRenderResolutionW__": 96, "t3dCurrentWorld__": "W", "t3dWorlds__": {"W": {"clear color": [0, 0, 0]}}}}]}`), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	type picture struct {
		width      int
		background facet.Color
	}
	for flags, want := range map[string]picture{
		"": {96, facet.Color{A: 1}}, "-size 8x8 -background none": {8, facet.Color{}}, "-plain": {1280, facet.NewColor(0.16, 0.18, 0.22, 1)},
	} {
		o, set := &options{file: name}, flag.NewFlagSet("render", flag.ContinueOnError)
		o.addPoseFlags(set)
		renderFlags(o, set)
		if err := set.Parse(strings.Fields(flags)); err != nil {
			t.Fatal(err)
		}
		s, err := open(o)
		if err != nil {
			t.Fatal(err)
		}
		if width, _ := s.camera().Size(); (picture{width, s.background}) != want {
			t.Errorf("with %q the picture is %d wide on %v, want %v", flags, width, s.background, want)
		}
	}
}
