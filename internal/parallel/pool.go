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

// A Pool runs tasks. Its goroutines last for one Run, so there is nothing to close, and after the
// first Run it allocates nothing. The zero value is ready, and must not be copied once used.
type Pool struct {
	task    Task
	pieces  int
	next    atomic.Int64
	helpers []func() // Made once: a go statement with arguments would allocate.
	done    sync.WaitGroup
}

// Workers returns how many workers are worth starting for so many pieces.
func Workers(pieces int) int { return max(1, min(pieces, runtime.GOMAXPROCS(0))) }

// Run does every piece of the task and returns when all are done. The caller is worker 0.
func (c *Pool) Run(task Task, pieces, workers int) {
	c.task, c.pieces = task, pieces
	c.next.Store(0)
	for len(c.helpers) < workers-1 {
		worker := len(c.helpers) + 1
		c.helpers = append(c.helpers, func() {
			c.work(worker)
			c.done.Done()
		})
	}
	c.done.Add(workers - 1)
	for _, helper := range c.helpers[:workers-1] {
		go helper()
	}
	c.work(0)
	c.done.Wait()
	c.task = nil
}

func (c *Pool) work(worker int) {
	for {
		piece := int(c.next.Add(1)) - 1
		if piece >= c.pieces {
			return
		}
		c.task.Do(worker, piece)
	}
}
