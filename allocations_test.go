package facet_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// wantNoAllocations checks that a job which repeats itself every period calls reaches a steady state:
// at least 40 calls in a row, and a whole period, in which it allocates nothing.
//
// Unlike testing.AllocsPerRun it leaves all the cores in use. A worker's scratch memory grows when it first
// meets a large job, which is up to the scheduler, so the job has a few tries. An allocation that recurs
// fails them all.
func wantNoAllocations(t *testing.T, period int, job func()) {
	t.Helper()
	if sites := steadyAllocations(period, job); len(sites) > 0 {
		t.Errorf("a steady frame allocates:\n%s", strings.Join(sites, "\n"))
	}
}

// steadyAllocations describes where the job still allocates in its last try.
func steadyAllocations(period int, job func()) (sites []string) {
	const minCalls, tries = 40, 8
	for range period {
		job()
	}
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	for range tries {
		before := allocationCounts()
		runtime.MemProfileRate = 1
		for range max(period, minCalls) {
			job()
		}
		runtime.MemProfileRate = 0
		sites = nil
		for site, count := range allocationCounts() {
			if count > before[site] {
				sites = append(sites, fmt.Sprintf("%d times at %s", count-before[site], site))
			}
		}
		if len(sites) == 0 {
			break
		}
	}
	return sites
}

// allocationCounts reads the heap profile, by the line of this module that caused each allocation.
func allocationCounts() map[string]int64 {
	runtime.GC() // The profile is as of the last collection.
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, n+64)
		n, complete = runtime.MemProfile(records, true)
	}
	counts := map[string]int64{}
	for i := range records[:n] {
		if site := allocationSite(records[i].Stack()); site != "" {
			counts[site] += records[i].AllocObjects
		}
	}
	return counts
}

// allocationSite returns a stack's innermost line in this module. It returns "" for what the scheduler and
// the garbage collector allocate for themselves, for Ebitengine's own goroutines, and for this measurement.
func allocationSite(stack []uintptr) string {
	const module = "github.com/facet3d/facet"
	ignored := []string{
		"runtime.newproc", "runtime.acquireSudog", "runtime.gcStart", module + "/internal/gametest.",
		module + "_test.steadyAllocations", module + "_test.allocationCounts", module + "_test.allocationSite",
	}
	for frames := runtime.CallersFrames(stack); ; {
		frame, more := frames.Next()
		if !more || slices.ContainsFunc(ignored, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return ""
		}
		if strings.HasPrefix(frame.Function, module) {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}

func TestAnAllocationOnEveryTenthCallIsNoticed(t *testing.T) {
	var kept []byte
	calls := 0
	sites := steadyAllocations(1, func() {
		calls++
		if calls%10 == 0 {
			kept = make([]byte, 100)
		}
	})
	if len(sites) != 1 || !strings.HasPrefix(sites[0], "4 times at ") || len(kept) == 0 {
		t.Errorf("got %q, want one line that allocates 4 times in 40 calls", sites)
	}
}
