package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/facet3d/facet"
)

func benchFlags(o *options, set *flag.FlagSet) {
	o.addPictureFlags(set, 640, 360)
	o.frames = 60
	set.Func("frames", "the `number` of frames to time (default 60)", func(text string) (err error) {
		o.frames, err = strconv.Atoi(text)
		if err != nil || o.frames < 1 || o.frames > 1e6 {
			return errors.New("want a whole number from 1 to 1000000")
		}
		return nil
	})
	set.BoolVar(&o.json, "json", false, "print JSON")
	set.StringVar(&o.output, "o", "", "also write the last frame to this PNG `file`")
}

// timings are medians over the frames, but for the allocations, which are a mean.
type timings struct {
	Backend   string  `json:"backend"`
	Frame     float64 `json:"frame_ms"`  // Until the pixels are in main memory.
	Record    float64 `json:"record_ms"` // Until the render call returns.
	DrawCalls int     `json:"draw_calls"`
	Triangles int     `json:"triangles_drawn"`
	Allocs    float64 `json:"allocs_per_frame"`
}

func bench(o *options, stdout io.Writer) error {
	s, err := open(o)
	if err != nil {
		return err
	}
	return s.withBackend(func() error {
		camera := s.camera()
		t := s.measure(camera)
		if o.output != "" {
			if err := writePNG(o.output, camera.Image()); err != nil {
				return err
			}
		}
		if o.json {
			return json.NewEncoder(stdout).Encode(t)
		}
		_, err := fmt.Fprintf(stdout, "%.2f ms a frame, %.2f ms of it recording; %d triangles, %d draw calls, %.1f allocations, on the %s back end\n",
			t.Frame, t.Record, t.Triangles, t.DrawCalls, t.Allocs, t.Backend)
		return err
	})
}

func (s *subject) measure(camera *facet.Camera) timings {
	const warmUp = 5
	for range warmUp {
		s.timeFrame(camera, 0)
	}
	frame := make([]float64, s.frames)
	record := make([]float64, s.frames)
	calls := make([]int, s.frames)
	triangles := make([]int, s.frames)
	before := allocations()
	for i := range s.frames {
		frame[i], record[i] = s.timeFrame(camera, float32(i)/float32(s.frames))
		calls[i] = camera.Stats().DrawCalls
		triangles[i] = camera.Stats().Triangles
	}
	allocs := float64(allocations()-before) / float64(s.frames)
	backend := map[facet.Backend]string{facet.BackendKage: "kage", facet.BackendCPU: "cpu"}[camera.Backend()]
	return timings{backend, median(frame), median(record), median(calls), median(triangles), allocs}
}

// timeFrame draws the frame that is some fraction of the way through the animation.
func (s *subject) timeFrame(camera *facet.Camera, fraction float32) (frameMS, recordMS float64) {
	start := time.Now()
	if s.clip != nil {
		s.pose(fraction * s.clip.Length)
	}
	s.draw(camera)
	recorded := time.Since(start)
	camera.Image()
	return float64(time.Since(start)) / 1e6, float64(recorded) / 1e6
}

func allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

func median[T int | float64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
