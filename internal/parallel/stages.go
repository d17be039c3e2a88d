package parallel

import (
	"runtime"
	"sync/atomic"
)

// A StagedTask is work in stages, each of which is a range of independent items.
type StagedTask interface {
	// DoRange does the items of a stage from first up to end.
	DoRange(worker, stage, first, end int)
}

// Stages runs many short stages, with a barrier after each. They are too short to sleep between, so workers spin. Each keeps to
// its own part of every range, whose memory stays in its cache, and steals what is left. So none waits for one that has not begun.
type Stages struct {
	pool    Pool
	task    StagedTask
	stages  []stage
	blocks  []block
	workers int
}

type stage struct {
	first, end int // Its blocks.
	left       atomic.Int32
	_          [64]byte
}

type block struct {
	first, end int
	taken      atomic.Bool
	_          [64]byte
}

// Begin starts a plan for so many workers.
func (s *Stages) Begin(workers int) {
	s.stages, s.blocks, s.workers = s.stages[:0], s.blocks[:0], workers
}

// Add adds a stage with a range of items, of which it is not worth sharing out fewer than grain.
func (s *Stages) Add(first, end, grain int) {
	const blocksPerWorker = 2
	count := min(max((end-first)/grain, 1), end-first, blocksPerWorker*s.workers)
	s.stages = append(s.stages, stage{first: len(s.blocks), end: len(s.blocks) + count})
	s.stages[len(s.stages)-1].left.Store(int32(count))
	for i := range count {
		s.blocks = append(s.blocks, block{first: first + (end-first)*i/count, end: first + (end-first)*(i+1)/count})
	}
}

// Run does the stages in order.
func (s *Stages) Run(task StagedTask) {
	s.task = task
	s.pool.Run((*stageWorker)(s), s.workers, s.workers)
	s.task = nil
}

type stageWorker Stages

func (s *stageWorker) Do(worker, _ int) {
	const patience = 4096 // Spins before it lets another goroutine have the core.
	for i := range s.stages {
		current := &s.stages[i]
		blocks := s.blocks[current.first:current.end]
		for k := range blocks {
			if b := &blocks[(k+worker*len(blocks)/s.workers)%len(blocks)]; !b.taken.Load() && !b.taken.Swap(true) {
				s.task.DoRange(worker, i, b.first, b.end)
				current.left.Add(-1)
			}
		}
		for spins := 1; current.left.Load() > 0; spins++ {
			if spins%patience == 0 {
				runtime.Gosched()
			}
		}
	}
}
