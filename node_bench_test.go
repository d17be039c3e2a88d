package facet_test

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// timed returns a job that reports how long it took.
func timed(job func()) func() time.Duration {
	return func() time.Duration {
		start := time.Now()
		job()
		return time.Since(start)
	}
}

// modelTree returns a scene whose models are all siblings, or one long line of descent.
func modelTree(count int, deep bool) *facet.Scene {
	scene, mesh := facet.NewScene(""), cube(nil, facet.Vector3{})
	for parent := scene.Root; count > 0; count-- {
		model := facet.NewModel("model", mesh)
		parent.AddChildren(model)
		if deep {
			parent = model
		}
	}
	return scene
}

// BenchmarkTenTimesTheNodes compares a scene of 50,000 nodes with the mean of ten scenes of 5,000,
// so that both sides meet the same caches. The collector runs between the timings.
func BenchmarkTenTimesTheNodes(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for name, job := range map[string]func(*facet.Scene){
		"Clone":  func(s *facet.Scene) { s.Clone() },
		"Search": func(s *facet.Scene) { s.Root.SearchTree().ByType(facet.NodeTypeModel).ForEach(func(facet.INode) {}) },
		"Move": func(s *facet.Scene) {
			s.Root.Move(1, 0, 0)
			s.Root.SearchTree().ForEach(func(n facet.INode) { n.WorldPosition() })
		},
	} {
		for shape, deep := range map[string]bool{"wide": false, "deep": true} {
			b.Run(name+"/"+shape, func(b *testing.B) {
				side := func(scenes int) func() time.Duration {
					var all []*facet.Scene
					for range scenes {
						all = append(all, modelTree(50_000/scenes, deep))
					}
					return func() time.Duration {
						runtime.GC()
						start := time.Now()
						for _, scene := range all {
							job(scene)
						}
						return time.Since(start) / time.Duration(scenes)
					}
				}
				ratio(b, side(10), side(1))
			})
		}
	}
}

// BenchmarkIdleWatcher compares a thousand updates over 50,000 nodes with the same over 50.
func BenchmarkIdleWatcher(b *testing.B) {
	side := func(count int) func() time.Duration {
		watcher := facet.NewTreeWatcher(modelTree(count, false).Root, nil)
		return timed(func() {
			for range 1000 {
				watcher.Update()
			}
		})
	}
	ratio(b, side(50), side(50_000))
}
