package main

import (
	"runtime"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// liveHeap returns the bytes that are still in use.
func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // The first only empties pools and queues finalizers.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// settledGoroutines counts goroutines, once any over a number have had time to end.
func settledGoroutines(want int) int {
	for tries := 0; runtime.NumGoroutine() > want && tries < 200; tries++ {
		time.Sleep(5 * time.Millisecond)
	}
	return runtime.NumGoroutine()
}

// watch has the autopilot play with the clock held, and draws a small frame now and then. The camera is
// dropped afterwards, since its scratch memory follows the busiest view so far, and so only levels off.
func watch(g *game, p *autopilot, ticks int) {
	camera := facet.NewCamera(96, 54)
	camera.SetBackend(facet.BackendCPU)
	camera.SetFar(g.view.camera.Far())
	for tick := range ticks {
		g.timeLeft = timeLimit
		g.update(p.steer(g))
		if tick%500 == 0 {
			camera.SetWorldTransform(g.view.camera.Transform())
			camera.Clear()
			camera.RenderScene(g.scene)
		}
	}
}

// playRound loads a game, plays it and drops it. It returns how far the heap grew in the second half.
func playRound(t *testing.T, ticks int) (growth int64) {
	g := start(t, 2*fewTrees)
	var p autopilot
	watch(g, &p, ticks/2)
	before := liveHeap()
	watch(g, &p, ticks/2)
	growth = liveHeap() - before
	if g.felled < ticks/500 {
		t.Fatalf("only %d trees fell in %d ticks", g.felled, ticks)
	}
	return growth
}

func TestMemoryAndGoroutinesStayFlatAsScenesComeAndGo(t *testing.T) {
	rounds := []int{10_000, 10_000, 10_000, 10_000, 10_000, 50_000}
	if testing.Short() {
		rounds = []int{2_000, 2_000}
	}
	// A game holds megabytes. The long round's second half fells some 400 trees, so it would go
	// past its limit if it kept a node for each.
	const betweenRounds, withinRound = 64 << 10, 128 << 10

	goroutines := runtime.NumGoroutine()
	var first int64
	for i, ticks := range rounds {
		growth, heap := playRound(t, ticks), liveHeap()
		if i == 0 {
			first = heap
		}
		t.Logf("%d ticks: the heap grew by %d bytes in the second half, and %d were left", ticks, growth, heap)
		if heap > first+betweenRounds || growth > withinRound {
			t.Fatalf("the heap is growing: the first round left %d bytes", first)
		}
		if now := settledGoroutines(goroutines); now > goroutines {
			t.Fatalf("%d goroutines have become %d", goroutines, now)
		}
	}
}
