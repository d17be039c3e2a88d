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
	"strings"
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

	Stages map[string]float64 `json:"stages_ms"`
}

// A stage is one of the times in a frame's statistics.
type stage struct {
	name string
	time time.Duration
}

func stagesOf(s *facet.FrameStats) []stage {
	return []stage{
		{"culling", s.CullTime}, {"occlusion", s.OcclusionTime}, {"lights", s.LightTime}, {"shadows", s.ShadowTime},
		{"geometry", s.GeometryTime}, {"drawing", s.DrawTime},
	}
}

const warmUpFrames = 5

// A benchmark is a subject's frames, as they are timed.
type benchmark struct {
	*subject
	camera        *facet.Camera
	frame, record []float64
	stats         []facet.FrameStats
	allocations   uint64
}

func bench(o *options, stdout io.Writer) error {
	s, err := open(o)
	if err != nil {
		return err
	}
	b := benchmark{subject: s}
	if err := s.withBackend(warmUpFrames+o.frames, b.step); err != nil {
		return err
	}
	t := b.medians()
	if o.json {
		return json.NewEncoder(stdout).Encode(t)
	}
	var stages []string
	for _, stage := range stagesOf(&b.stats[0]) {
		stages = append(stages, fmt.Sprintf("%s %.2f", stage.name, t.Stages[stage.name]))
	}
	_, err = fmt.Fprintf(stdout, "%.2f ms a frame, %.2f ms of it recording; %d triangles, %d draw calls, %.1f allocations, on the %s back end\nms by stage: %s\n",
		t.Frame, t.Record, t.Triangles, t.DrawCalls, t.Allocs, t.Backend, strings.Join(stages, ", "))
	return err
}

func (b *benchmark) step(number int) error {
	if number == 0 {
		b.camera = b.subject.camera()
		b.camera.SetAntialiasing(b.antialias)
		b.pose(0)
		b.camera.Prepare(b.scene, 0)
	}
	timed, before := number-warmUpFrames, allocations()
	frame, record := b.timeFrame(b.camera, float32(max(timed, 0))/float32(b.frames))
	if timed < 0 {
		return nil
	}
	b.allocations += allocations() - before
	b.frame, b.record, b.stats = append(b.frame, frame), append(b.record, record), append(b.stats, b.camera.Stats())
	if timed+1 == b.frames && b.output != "" {
		return writePNG(b.output, b.camera.Image())
	}
	return nil
}

func (b *benchmark) medians() timings {
	t := timings{
		Backend: map[facet.Backend]string{facet.BackendKage: "kage", facet.BackendCPU: "cpu"}[b.camera.Backend()],
		Frame:   median(b.frame), Record: median(b.record), Allocs: float64(b.allocations) / float64(b.frames), Stages: map[string]float64{},
		DrawCalls: medianOf(b.stats, func(s *facet.FrameStats) int { return s.DrawCalls }),
		Triangles: medianOf(b.stats, func(s *facet.FrameStats) int { return s.Triangles }),
	}
	for i, stage := range stagesOf(&b.stats[0]) {
		t.Stages[stage.name] = medianOf(b.stats, func(s *facet.FrameStats) float64 { return float64(stagesOf(s)[i].time) / 1e6 })
	}
	return t
}

func medianOf[T int | float64](stats []facet.FrameStats, figure func(*facet.FrameStats) T) T {
	values := make([]T, len(stats))
	for i := range stats {
		values[i] = figure(&stats[i])
	}
	return median(values)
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
