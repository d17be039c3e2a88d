// Package rigid simulates rigid bodies. It knows no nodes.
//
// The method is Erin Catto's soft step: sequential impulses with soft constraints, in substeps that each solve, move and relax.
// A step runs one way:
//
//	predict ─► broad phase ─► narrow phase ─► wake ─► graph colouring ─► solve ─► events ─► sleep
//
// The constraints of one colour share no moving body, so they are solved eight to a kernel and on every core, and the result has
// the same bits however they are shared out. A step costs what is awake.
package rigid

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/contact"
	"github.com/facet3d/facet/internal/parallel"
)

type (
	vec  = geom.Vector3
	quat = geom.Quaternion
)

// A World is some bodies and joints. The zero value is empty, and it must not be copied once used.
type World struct {
	Gravity  vec
	Substeps int
	NoSleep  bool

	// Surround, unless it is nil, is given each box in which a body is about to look for neighbours. It may add static bodies.
	Surround func(box geom.Box)

	// Steps append to these, and the caller empties them.
	Events []Event
	Slept  []*Body

	awake    []*Body
	broad    broadPhase
	active   []*pair // Those with a body that is awake.
	spare    []*pair
	solver   solver
	workers  []*worker
	stages   parallel.Stages
	island   []*Body
	duration float32
	steps    uint32
}

// A worker is one core's memory.
type worker struct {
	finder    contact.Finder
	manifolds []contact.Manifold
	ids       []int32
	query     collide.Query
	input     contactInput
	spill     spill
}

// Awake returns the bodies that are. The slice lasts until the world changes.
func (w *World) Awake() []*Body { return w.awake }

// Step advances the world by a duration.
func (w *World) Step(duration float32) {
	w.duration = duration
	w.steps++
	w.each(len(w.awake), (*prediction)(w))
	w.findPairs()
	w.each(len(w.active), (*narrowPhase)(w))
	w.gatherConstraints()
	w.solver.solve(w)
	w.reportTouches()
	w.sleepIslands()
}

// each runs a task of one stage.
func (w *World) each(items int, task parallel.StagedTask) {
	const grain = 64
	w.beginStages(items / (2 * grain))
	w.stages.Add(0, items, grain)
	w.stages.Run(task)
}

func (w *World) beginStages(pieces int) {
	workers := parallel.Workers(pieces)
	for len(w.workers) < workers {
		w.workers = append(w.workers, new(worker))
	}
	w.stages.Begin(workers)
}
