package harvest_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
	"github.com/facet3d/facet/internal/gametest"
)

// A forest is a square of trees 4 apart around the origin, and a camera that sees about a thousand.
type forest struct {
	scene   *facet.Scene
	camera  *facet.Camera
	manager *harvest.Manager
}

func plant(count int, asModels bool) *forest {
	f, g := &forest{scene: facet.NewScene(""), camera: facet.NewCamera(640, 360)}, harvest.NewGroup("forest")
	tree := &harvest.Template{Node: facet.NewModel("", facet.NewPrismMesh())}
	tree.Node.AddChildren(facet.NewBoundingCapsule("", 2, 0.3))
	side := int(math.Sqrt(float64(count)))
	for i := range count {
		transform := facet.NewMatrix4Translate(4*float32(i%side-side/2), 0, 4*float32(i/side-side/2))
		if asModels {
			model := tree.Node.Clone()
			model.SetWorldTransform(transform)
			f.scene.Root.AddChildren(model)
		} else {
			g.Add(tree, transform)
		}
	}
	f.manager = harvest.NewManager(g)
	f.scene.Root.AddChildren(g.Root)
	f.camera.SetBackend(facet.BackendCPU)
	f.camera.SetFar(120)
	f.camera.SetLocalPosition(0, 8, 0)
	f.scene.Raycast(vec(0, 9, 0), vec(0, 0, 0), nil)
	return f
}

func (f *forest) frame() time.Duration {
	start := time.Now()
	f.camera.Rotate(0, 1, 0, 0.05)
	f.camera.Clear()
	f.camera.RenderScene(f.scene)
	return time.Since(start)
}

func (f *forest) idle() time.Duration {
	start := time.Now()
	for range 1000 {
		f.manager.Update(1.0 / 60)
		f.manager.Broadcast()
	}
	return time.Since(start)
}

func bytesEach(count int) float64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	f := plant(count, false)
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(f)
	return float64(after.HeapAlloc-before.HeapAlloc) / float64(count)
}

func TestANodeTakesAtMost96Bytes(t *testing.T) {
	if each := bytesEach(100_000); each > 96 {
		t.Errorf("%.1f bytes", each)
	}
}

func BenchmarkAMillionNodes(b *testing.B) {
	million := plant(1_000_000, false)
	b.Run("Memory", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(bytesEach(1_000_000), "bytes/node")
		}
	})
	b.Run("IdleTickAgainstAThousand", func(b *testing.B) { gametest.Ratio(b, plant(1000, false).idle, million.idle) })
	for name, asModels := range map[string]bool{"FrameAgainst50000": false, "FrameAgainstModels": true} {
		b.Run(name, func(b *testing.B) {
			million.camera.SetLocalRotation(facet.NewMatrix4())
			gametest.Ratio(b, plant(50_000, asModels).frame, million.frame)
		})
	}
}
