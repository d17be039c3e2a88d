// Package bounce bakes a volume of irradiance probes, by ray tracing.
//
// It lays a grid over the scene, finds the probes that are buried, and cuts each cell along its walls. Then it gathers the light at
// each probe several times over. Each pass lights the surfaces that it meets from the pass before, as DDGI does (Majercik et al.
// 2019), and only the last needs many rays. The result is the same on any number of cores.
package bounce

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/probes"
	"github.com/facet3d/facet/internal/space"
)

// Options are those of a bake. Zero is the default of each.
type Options struct {
	Bounds   geom.Box
	Spacing  float32
	Rays     int           // For each probe, in the last pass.
	Progress func(float32) // Or nil.
}

const (
	bounces = 4

	testRays = 48  // To find whether a probe is buried.
	cellRays = 100 // What cutting a cell costs, for the progress.

	// By default the last pass has about rayBudget rays in all, within these limits for a probe. An earlier one has a fraction.
	rayBudget            = 8_000_000
	fewestRays, mostRays = 192, 512
	earlierFraction      = 6
)

type baker struct {
	lights    *pipeline.Lights
	lightTree bvh.Tree     // Of the punctual ones.
	open      geom.Vector3 // The irradiance beyond the grid.
	grid      probes.Grid
	volume    *probes.Volume
	buried    []bool
	links     []uint8 // For each probe, a bit for each axis along which it sees the next.

	sets     []raySet
	lastPass probes.Light

	workers []*worker
	pool    parallel.Pool
	first   int // The probe that the pool's pieces count from.
	visit   func(w *worker, probe int)

	progress   func(float32)
	done, work float64 // In rays.
	passes     uint64
}

// Bake returns the light that a frame's items and environment give off and reflect. A light casts shadows if its Shadow is not 0.
func Bake(ctx context.Context, frame *pipeline.Frame, o Options) (*probes.Volume, error) {
	b := &baker{lights: &frame.Lights, progress: o.Progress}
	b.report()
	s, err := newScene(ctx, frame)
	if err != nil {
		return nil, err
	}
	b.grid, err = fitGrid(s.triangles, o.Bounds, o.Spacing)
	if err != nil {
		return nil, err
	}
	b.begin(s)
	rays := cmp.Or(o.Rays, min(max(rayBudget/b.grid.Len(), fewestRays), mostRays))
	fewerRays := max(rays/earlierFraction, 16)
	b.work = float64(b.grid.Len()) * float64(testRays+cellRays+(bounces-1)*fewerRays+rays)

	b.newRays(testRays)
	b.run(ctx, testRays, func(w *worker, probe int) { b.buried[probe] = w.isBuried(probe) })
	b.run(ctx, cellRays, (*worker).connect)
	for range bounces - 1 {
		b.addBounce(ctx, fewerRays)
	}
	b.addBounce(ctx, rays)
	if b.done < b.work {
		return nil, ctx.Err()
	}
	return b.volume, nil
}

func (b *baker) begin(s *scene) {
	count := b.grid.Len()
	b.volume = &probes.Volume{Grid: b.grid, Probes: make([]probes.Probe, count)}
	b.lastPass = b.volume.Light()
	b.buried, b.links = make([]bool, count), make([]uint8, count)
	open := openCube(&b.lights.Environment)
	b.open = open.mean()
	var ranges []bvh.Entry
	for i, l := range b.lights.Punctual {
		ranges = append(ranges, bvh.Entry{ID: int32(i), Box: space.BoxAround(l.Position, min(l.Range, 1e18))})
	}
	b.lightTree.Update(ranges)
	for range parallel.Workers(count) {
		b.workers = append(b.workers, &worker{tracer: tracer{scene: s, rays: s.tree.NewTracer()}, baker: b})
	}
}

func (b *baker) newRays(count int) {
	b.sets = newRaySets(count, &b.lights.Environment, rand.New(rand.NewPCG(b.passes, 0)))
}

// run visits every probe, at so many rays each, unless the context ends. It reports progress every few milliseconds.
func (b *baker) run(ctx context.Context, rays int, visit func(w *worker, probe int)) {
	const raysAtATime = 30_000 // For each worker.
	b.visit = visit
	b.passes++
	step := len(b.workers) * max(raysAtATime/rays, 4)
	for b.first = 0; b.first < b.grid.Len() && ctx.Err() == nil; b.first += step {
		count := min(step, b.grid.Len()-b.first)
		b.pool.Run(b, count, len(b.workers))
		b.done += float64(count * rays)
		b.report()
	}
}

// Do visits one probe, with random numbers of its own.
func (b *baker) Do(worker, piece int) {
	w := b.workers[worker]
	w.random.Seed(b.passes, uint64(b.first+piece))
	b.visit(w, b.first+piece)
}

func (b *baker) report() {
	if b.progress != nil {
		b.progress(float32(b.done / max(b.work, 1)))
	}
}

// connect links a probe to its neighbours, and cuts the cell that it starts, if there is one.
func (w *worker) connect(probe int) {
	startsCell := true
	for axis, at := range w.grid.Coordinates(probe) {
		next := probe + w.grid.Stride(axis)
		if at+1 == int(w.grid.Size[axis]) {
			startsCell = false
		} else if !w.buried[probe] && !w.buried[next] && w.sees(w.grid.Position(probe), w.grid.Position(next)) {
			w.links[probe] |= 1 << axis
		}
	}
	if startsCell {
		w.cut(probe)
	}
}

// addBounce gathers the light at every probe, and stores it in the volume.
func (b *baker) addBounce(ctx context.Context, rays int) {
	if ctx.Err() != nil {
		return
	}
	b.newRays(rays)
	sky, light := make([]cube, b.grid.Len()), make([]cube, b.grid.Len())
	b.run(ctx, rays, func(w *worker, probe int) {
		if !b.buried[probe] {
			sky[probe], light[probe] = w.gather(probe)
		}
	})
	b.denoise(light)
	for i := range light {
		for face := range light[i] {
			light[i][face] = light[i][face].Add(sky[i][face])
		}
	}
	b.store(light)
	b.lastPass = b.volume.Light()
}
