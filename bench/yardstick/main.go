// Yardstick writes the benchmark scenes as glTF, draws and times them with Mesa's llvmpipe,
// and scores another renderer's picture against that reference.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"time"

	"github.com/facet3d/facet/bench/mesa"
	"github.com/facet3d/facet/bench/scene"
)

const usage = `usage:
  yardstick glb    [-seed N] SCENE OUT.glb
  yardstick render [-seed N] [-time SECONDS] [-unlit] SCENE OUT.png
  yardstick bench  [-seed N] [-frames N] SCENE
  yardstick match  REFERENCE.png CANDIDATE.png`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "yardstick:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New(usage)
	}
	verb := args[0]
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	seed := flags.Uint64("seed", 1, "layout of the scene")
	at := flags.Float64("time", 0, "seconds into the animation")
	unlit := flags.Bool("unlit", false, "draw without lighting")
	frames := flags.Int("frames", 60, "frames to time, spread over one turn")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	want := map[string]int{"glb": 2, "render": 2, "bench": 1, "match": 2}[verb]
	if want == 0 || flags.NArg() != want || *frames < 1 {
		return errors.New(usage)
	}
	if verb == "match" {
		return match(flags.Arg(0), flags.Arg(1))
	}
	s := scene.New(flags.Arg(0), *seed)
	if s == nil {
		return fmt.Errorf("no scene %q; there are %v", flags.Arg(0), scene.Names)
	}
	if verb == "glb" {
		return os.WriteFile(flags.Arg(1), s.GLB(), 0o644)
	}
	r, err := mesa.New(s)
	if err != nil {
		return err
	}
	if verb == "bench" {
		fmt.Printf("{\"width\": %d, \"height\": %d, \"frame_ms\": %.3f}\n", s.Width, s.Height, medianFrame(r, *frames))
		return nil
	}
	r.Draw(float32(*at), !*unlit)
	out, err := os.Create(flags.Arg(1))
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(out, r.Image()), out.Close())
}

// medianFrame times frames spread evenly over one turn, after five that warm up, in milliseconds.
func medianFrame(r *mesa.Renderer, frames int) float64 {
	var times []float64
	for i := -5; i < frames; i++ {
		start := time.Now()
		r.Draw(scene.Period*float32(max(i, 0))/float32(frames), true)
		if i >= 0 {
			times = append(times, time.Since(start).Seconds()*1000)
		}
	}
	slices.Sort(times)
	return times[frames/2]
}

func load(name string) (image.Image, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// match prints the percentage of pixels, among those that either picture covers,
// whose premultiplied channels all agree to within 12/255.
func match(reference, candidate string) error {
	a, errA := load(reference)
	b, errB := load(candidate)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	if a.Bounds() != b.Bounds() {
		return fmt.Errorf("sizes differ: %v and %v", a.Bounds().Size(), b.Bounds().Size())
	}
	near := func(x, y uint32) bool { return max(x, y)-min(x, y) <= 12*257 }
	covered, same := 0, 0
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			ar, ag, ab, aa := a.At(x, y).RGBA()
			br, bg, bb, ba := b.At(x, y).RGBA()
			if aa == 0 && ba == 0 {
				continue
			}
			covered++
			if near(ar, br) && near(ag, bg) && near(ab, bb) && near(aa, ba) {
				same++
			}
		}
	}
	if covered == 0 {
		return errors.New("both pictures are empty")
	}
	fmt.Printf("%.3f\n", 100*float64(same)/float64(covered))
	return nil
}
