// Package parallel spreads numbered pieces of work over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Task is work that comes in independent pieces.
type Task interface {
	// Do does one piece. No two calls with the same worker overlap, so it can index scratch memory.
	Do(worker, piece int)
}

// A Pool is a fork-join worker pool that runs tasks. Its goroutines last for one Run, so there is nothing to close, and after the
// first Run it allocates nothing. The zero value is ready, and must not be copied once used.
type Pool struct {
	task       Task
	pieces     int
	next       atomic.Int64
	goroutines []func() // Made once: a go statement with arguments would allocate.
	done       sync.WaitGroup
}

// Workers returns how many workers are worth starting for so many pieces.
func Workers(pieces int) int { return max(1, min(pieces, runtime.GOMAXPROCS(0))) }

// Run does every piece of the task and returns when all are done. The caller is worker 0.
func (p *Pool) Run(task Task, pieces, workers int) {
	p.task = task
	p.pieces = pieces
	p.next.Store(0)
	for len(p.goroutines) < workers-1 {
		worker := len(p.goroutines) + 1
		p.goroutines = append(p.goroutines, func() {
			p.work(worker)
			p.done.Done()
		})
	}
	p.done.Add(workers - 1)
	for _, start := range p.goroutines[:workers-1] {
		go start()
	}
	p.work(0)
	p.done.Wait()
	p.task = nil
}

func (p *Pool) work(worker int) {
	for {
		piece := int(p.next.Add(1)) - 1
		if piece >= p.pieces {
			return
		}
		p.task.Do(worker, piece)
	}
}
