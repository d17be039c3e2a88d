package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func openWith(t *testing.T, name, flags string) *subject {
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
	return s
}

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
		s := openWith(t, name, flags)
		if width, _ := s.camera().Size(); (picture{width, s.background}) != want {
			t.Errorf("with %q the picture is %d wide on %v, want %v", flags, width, s.background, want)
		}
	}
}

func TestTheLightingFlagsSetTheWorld(t *testing.T) {
	hdr := filepath.Join(t.TempDir(), "sky.hdr")
	if err := os.WriteFile(hdr, []byte("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Dir(hdr))
	type lighting struct {
		mapper                  facet.ToneMapper
		exposure                float32
		environment, background bool
		lights                  int
	}
	for flags, want := range map[string]lighting{
		"":                                      {},
		"-shadows":                              {lights: 2},
		"-tonemap AgX -exposure 2":              {mapper: facet.ToneMapperAgX, exposure: 2},
		"-pbr":                                  {mapper: facet.ToneMapperNeutral, environment: true},
		"-pbr -shadows -tonemap none":           {environment: true, lights: 1},
		"-environment sky.hdr -shadows":         {environment: true, background: true},
		"-environment sky.hdr -background none": {environment: true},
	} {
		scene := openWith(t, slider(t), flags).scene
		w := scene.World
		lights := scene.Root.SearchTree().ByType(facet.NodeTypeLight).Count()
		if got := (lighting{w.ToneMapper, w.Exposure, w.Environment != nil, w.Environment != nil && w.Environment.Background, lights}); got != want {
			t.Errorf("%q gives %+v, want %+v", flags, got, want)
		}
	}
}

func TestBounceBakesProbesWithAProgressLineOnATerminal(t *testing.T) {
	s := openWith(t, slider(t), "")
	var terminal strings.Builder
	s.terminal = &terminal
	if err := s.bakeProbes(); err != nil || s.scene.Probes == nil || !strings.HasSuffix(terminal.String(), "\rBaking bounced light: 100%\n") {
		t.Errorf("got %v, and the terminal shows %q", err, &terminal)
	}
	if isTerminal(&terminal) {
		t.Error("a string is taken for a terminal")
	}
}
