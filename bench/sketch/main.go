// Sketch proves that Kage can keep per-pixel depth, and is the untuned baseline
// that the Kage back end is timed against. It needs a display: run it under xvfb-run.
//
//	sketch [-seed N] [-frames N] SCENE            prints median times as JSON
//	sketch [-seed N] [-time S] -o OUT.png SCENE   writes one frame
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/facet3d/facet/bench/scene"
	"github.com/hajimehoshi/ebiten/v2"
)

var (
	seed   = flag.Uint64("seed", 1, "layout of the scene")
	frames = flag.Int("frames", 30, "frames to time, spread over one turn")
	at     = flag.Float64("time", 0, "seconds into the animation, with -o")
	output = flag.String("o", "", "write one frame to this PNG file")
)

var keepMax = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorSourceAlpha: ebiten.BlendFactorOne,
	BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax,
}

type sketch struct {
	*geometry
	textures []*ebiten.Image
	targets  [3]*ebiten.Image // coarse, fine, colour
	shaders  [3]map[bool]*ebiten.Shader
	picture  *image.RGBA
}

func main() {
	flag.Parse()
	s := scene.New(flag.Arg(0), *seed)
	if s == nil || *frames < 1 {
		log.Fatalf("usage: sketch [flags] SCENE, one of %v", scene.Names)
	}
	k := &sketch{geometry: newGeometry(s), picture: image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))}
	for _, m := range s.Meshes {
		k.textures = append(k.textures, ebiten.NewImageFromImage(m.Material.Texture))
	}
	for pass, source := range []string{coarsePass, finePass, colourPass} {
		k.targets[pass] = ebiten.NewImageWithOptions(k.picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		k.shaders[pass] = map[bool]*ebiten.Shader{}
		for masked, clip := range map[bool]string{false: "", true: alphaClip} {
			shader, err := ebiten.NewShader([]byte(prelude + strings.ReplaceAll(source, "CLIP", clip)))
			if err != nil {
				log.Fatal(err)
			}
			k.shaders[pass][masked] = shader
		}
	}
	if err := ebiten.RunGame(k); err != nil {
		log.Fatal(err)
	}
}

// render draws one frame and waits for its pixels. It returns how long it took to hand
// the frame to Ebitengine, which is the part that no graphics card makes faster.
func (k *sketch) render(t float32) time.Duration {
	start := time.Now()
	k.build(t)
	lo := -math.Log2(float64(k.Far))
	hi := -math.Log2(float64(k.Near))
	uniforms := map[string]any{"Range": []float32{float32(lo), float32(1020 / (hi - lo))}}
	for pass, target := range k.targets {
		target.Clear()
		for _, c := range k.chunks {
			alpha := k.Meshes[c.mesh].Material.Alpha
			options := &ebiten.DrawTrianglesShaderOptions{Uniforms: uniforms, Blend: keepMax}
			options.Images[0] = k.textures[c.mesh]
			if pass > 0 {
				options.Images[1] = k.targets[pass-1]
			}
			switch {
			case alpha == scene.Blend && pass < 2:
				continue
			case alpha == scene.Blend:
				options.Blend = ebiten.BlendSourceOver
			case pass == 2:
				options.Blend = ebiten.BlendCopy
			}
			target.DrawTrianglesShader(c.vertices, c.indices, k.shaders[pass][alpha == scene.Mask], options)
		}
	}
	recorded := time.Since(start)
	k.targets[2].ReadPixels(k.picture.Pix)
	return recorded
}

func (k *sketch) Update() error {
	if *output != "" {
		k.render(float32(*at))
		out, err := os.Create(*output)
		if err == nil {
			err = errors.Join(png.Encode(out, k.picture), out.Close())
		}
		return cmp.Or(err, ebiten.Termination)
	}
	var whole, recorded []time.Duration
	for i := -5; i < *frames; i++ {
		start := time.Now()
		r := k.render(scene.Period * float32(max(i, 0)) / float32(*frames))
		if i >= 0 {
			whole = append(whole, time.Since(start))
			recorded = append(recorded, r)
		}
	}
	fmt.Printf("{\"frame_ms\": %.3f, \"record_ms\": %.3f}\n", median(whole), median(recorded))
	return ebiten.Termination
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func (*sketch) Draw(*ebiten.Image)         {}
func (*sketch) Layout(_, _ int) (int, int) { return 16, 16 }
