package facet_test

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/facet3d/facet"
)

func TestReplacementsTakeEveryKindOfLink(t *testing.T) {
	library := puppetFile(facet.Vector3{}, vec(4, 0, 0)).load(t)
	rig := library.FindNode("Rig").Clone()
	lone := rig.Get("Body").Clone()
	p := rig.AnimationPlayer()
	arms := p.AddLayer()
	arms.SetMask(rig.Get("Bone"), 0.5)
	arms.PlayAnim(library.Animations[0])
	for range 3 {
		rig.Get("Bone").ReplaceWith(facet.NewNode(""))
	}
	clone := rig.Clone()
	clone.Get("Bone").ReplaceWith(facet.NewNode(""))
	p.Update(0.5)
	clone.AnimationPlayer().Update(0.25)
	wantVector(t, "the figure", topOf(rig.Get("Body")), vec(1, 1, 0))
	wantVector(t, "a lone clone of its model", topOf(lone), vec(1, 1, 0))
	wantVector(t, "its clone", topOf(clone.Get("Body")), vec(0.5, 1, 0))
	wantVector(t, "the library's", topOf(library.FindNode("Body")), vec(0, 1, 0))
}

func TestSwappingTwoBonesLeavesNothingBehind(t *testing.T) {
	rig := puppetFile(facet.Vector3{}, vec(4, 0, 0)).load(t).FindNode("Rig")
	poseAt(t, rig, "move", 0)
	bone, spare := rig.Get("Bone"), facet.NewNode("")
	if grown := heapGrowth(func() {
		for range 2000 {
			bone.ReplaceWith(spare)
			spare.ReplaceWith(bone)
		}
	}); grown > 20_000 {
		t.Errorf("2,000 swaps leave %d bytes behind", grown)
	}
	rig.AnimationPlayer().Update(0.5)
	wantVector(t, "the figure", topOf(rig.Get("Body")), vec(2, 1, 0))
	runtime.KeepAlive(spare)
}

func TestAFigureThatWasCulledReturnsEachTimeItsBoneDoes(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		rig := puppetFile(vec(0, 0, -3), facet.Vector3{}).load(t).FindNode("Rig")
		group := facet.NewRenderGroup("")
		group.AddChildren(rig.Get("Body").Clone())
		s.scene.Root.AddChildren(group)
		for _, x := range []float32{100, 0, 100, 0} {
			rig.Get("Bone").SetLocalPosition(x, 0, 0)
			if seen := s.shoot().has(32, 32, red); seen != (x == 0) {
				s.Errorf("with its bone at %v, seen is %v", x, seen)
			}
		}
	})
}

func TestClonedAndMergedGridsKeepTheirBackReferences(t *testing.T) {
	original, p := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(1, 0, 0), vec(2, 0, 0))
	p[0].Connect(p[2])
	p[0].Connection(p[1]).Cost = 5 // So each direction of the merged link comes from another.
	p[2].Connection(p[0]).Cost = 5
	p[1].Connect(facet.NewGridPoint("outside"))
	grid := original.Clone().(*facet.Grid)
	grid.MergeDuplicatePoints(0.1)
	for _, g := range []*facet.Grid{grid.Clone().(*facet.Grid), grid} {
		for _, point := range g.Points() {
			point.ReplaceWith(facet.NewGridPoint(""))
		}
		points := g.Points()
		wantRoute(t, points[0].PathTo(points[2]), "ABD", 2)
		wantRoute(t, points[2].PathTo(points[0]), "DBA", 2)
	}
	wantRoute(t, p[3].PathTo(p[0]), "DCBA", 2)
}

func TestAClipGoesOnDrivingANodeThatTheGameStillHas(t *testing.T) {
	scene, gate := facet.NewScene(""), facet.NewNode("Gate")
	scene.Root.AddChildren(gate)
	p := scene.Root.AnimationPlayer()
	p.PlayAnim(glide("", "Gate", 0, 4))
	p.Update(0)
	gate.Unparent()
	runtime.GC()
	p.Update(0.25)
	wantLocalX(t, "outside the scene", gate, 1)
	scene.Root.AddChildren(gate)
	p.Update(0.25)
	wantLocalX(t, "back in it", gate, 2)
	p.Release()
	p.Update(0)
	wantLocalX(t, "released", gate, 0)
}

func TestNothingLongLivedKeepsADroppedScene(t *testing.T) {
	puppet := func() *facet.Library { return puppetFile(facet.Vector3{}, vec(1, 0, 0)).load(t) }
	// armed returns a hero whose player has every kind of link to a sword.
	armed := func(s *facet.Scene) (hero, sword *facet.Node) {
		n := chain("Hero", "Sword")
		s.Root.AddChildren(n[0])
		p := n[0].AnimationPlayer()
		p.SetRootMotion(n[1], vec(1, 0, 0))
		p.PlayAnim(glide("", "Sword", 0, 1))
		if err := p.AddLayer(n[1]).PlayChain(&facet.AnimChain{States: []facet.AnimState{{Name: "Gone", Hidden: true}}}); err != nil {
			t.Fatal(err)
		}
		p.Update(0.1)
		return n[0], n[1]
	}
	for name, keeper := range map[string]func(dropped *facet.Scene) any{
		"a player whose node went there": func(s *facet.Scene) any {
			hero, sword := armed(facet.NewScene(""))
			s.Root.AddChildren(sword)
			return hero
		},
		"a player that left a node there": func(s *facet.Scene) any {
			hero, sword := armed(s)
			s.Root.AddChildren(sword)
			hero.Unparent()
			return hero
		},
		"the clone of such a player": func(s *facet.Scene) any {
			hero, sword := armed(s)
			s.Root.AddChildren(sword)
			return hero.Clone()
		},
		"a group whose level went there, and its clone": func(s *facet.Scene) any {
			group, level := facet.NewRenderGroup(""), facet.NewNode("")
			group.AddLevel(level, 0)
			s.Root.AddChildren(level)
			return []any{group, group.Clone()}
		},
		"a library whose bones a lone model follows": func(s *facet.Scene) any {
			library := puppet()
			s.Root.AddChildren(library.FindNode("Body").Clone(), facet.NewInstances("", library.FindNode("Body")))
			return library
		},
		"a library whose nodes went there": func(s *facet.Scene) any {
			f := &file{}
			f.Set("nodes", `[{"name": "Crate"}]`)
			f.Set("scenes", `[{"nodes": [0], "extras": {"t3dCollections__": {}, "t3dWorlds__": {}}}]`)
			library := f.load(t)
			s.Root.AddChildren(library.FindNode("Crate"))
			return library
		},
		"a grid point that left": func(s *facet.Scene) any {
			grid, points := gridOf(vec(0, 0, 0))
			s.Root.AddChildren(grid)
			grid.ClosestGridPoint(facet.Vector3{})
			points[0].Unparent()
			return points[0]
		},
		"a camera, a mesh, a world, a watcher and a clone": func(s *facet.Scene) any {
			camera, mesh, sun := facet.NewCamera(8, 8), square(flat(red), 1, -2), facet.NewDirectionalLight("", 1, 1, 1, 1)
			camera.SetBackend(facet.BackendCPU)
			camera.SectorRendering, sun.CastShadows = true, true
			group, rig := facet.NewRenderGroup(""), puppet().FindNode("Rig").Clone()
			group.AddLevel(facet.NewModel("", mesh), 0)
			rig.Move(0, 0, -3)
			poseAt(t, rig, "move", 0.5)
			s.Root.AddChildren(camera, group, sun, rig)
			watcher := facet.NewTreeWatcher(s.Root, nil)
			camera.RenderScene(s)
			camera.Unparent()
			watcher.SetRoot(nil)
			watcher.Update()
			return []any{camera, mesh, s.World, watcher, s.Clone()}
		},
	} {
		scene := facet.NewScene("")
		dropped := weak.Make(scene)
		kept := keeper(scene)
		runtime.GC()
		if dropped.Value() != nil {
			t.Errorf("%s keeps the scene alive", name)
		}
		if hero, ok := kept.(*facet.Node); ok { // It does without what it has lost.
			hero.AnimationPlayer().Update(0.1)
			hero.AnimationPlayer().Layer(1).Release()
			hero.AnimationPlayer().PlayAnim(glide("", "Sword", 0, 1))
			hero.AnimationPlayer().Update(0.1)
		}
		runtime.KeepAlive(kept)
	}
}

func TestAPlayerDoesNotGrowWithTheLevelsThatItHasPlayed(t *testing.T) {
	world := facet.NewScene("")
	p := world.Root.AnimationPlayer()
	p.BlendTime = 0.1
	names := boneNames(200)
	visit := func() {
		library := puppetFile(facet.Vector3{}, vec(4, 0, 0)).load(t)
		level := chain(names...)[0]
		level.AddChildren(library.FindNode("Rig"))
		world.Root.AddChildren(level)
		p.PlayAnim(swaying(names, 0.1))
		p.Update(0.5)
		p.PlayAnim(library.Animations[0])
		p.Update(0.5)
		wantLocalX(t, "the bone", level.Get("Rig/Bone"), 2)
		p.Release()
		p.Update(1)
		level.Unparent()
		dropped := weak.Make(library)
		runtime.GC()
		if dropped.Value() != nil {
			t.Fatal("the player keeps a level's library alive")
		}
	}
	visit()
	visit()
	if grown := heapGrowth(func() {
		for range 10 {
			visit()
		}
	}); grown > 50_000 { // New slots for each level would take ten times that.
		t.Errorf("ten more levels leave %d bytes behind", grown)
	}
	runtime.KeepAlive(world)
}

func TestGoroutinesShareALibrarysBones(t *testing.T) {
	library := puppetFile(facet.Vector3{}, facet.Vector3{}).load(t)
	clones := make([]facet.INode, 8)
	var group sync.WaitGroup
	for i := range clones {
		group.Go(func() {
			clones[i] = library.FindNode("Body").Clone()
			facet.NewScene("").Root.AddChildren(clones[i], library.FindNode("Rig").Clone())
		})
	}
	group.Wait()
	heir := facet.NewNode("")
	library.FindNode("Bone").ReplaceWith(heir)
	heir.Move(3, 0, 0)
	for _, clone := range clones {
		wantVector(t, "a lone clone", topOf(clone), vec(3, 1, 0))
	}
}

func boneNames(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("Bone", i))
	}
	return names
}

// BenchmarkTenTimesTheLinks replaces every node that one player animates, and every spoke of a grid's hub.
func BenchmarkTenTimesTheLinks(b *testing.B) {
	replaceChildren := func(b *testing.B, parent facet.INode) {
		for b.Loop() {
			for _, child := range parent.Children() {
				child.ReplaceWith(facet.NewGridPoint(""))
			}
		}
	}
	for _, count := range []int{500, 5000} {
		b.Run(fmt.Sprint("animated=", count), func(b *testing.B) {
			root := facet.NewScene("").Root
			for _, name := range boneNames(count) {
				root.AddChildren(facet.NewNode(name))
			}
			root.AnimationPlayer().PlayAnim(swaying(boneNames(count), 0.1))
			replaceChildren(b, root)
		})
		b.Run(fmt.Sprint("spokes=", count), func(b *testing.B) {
			grid, points := gridOf(make([]facet.Vector3, count)...)
			hub := facet.NewGridPoint("")
			for _, point := range points {
				hub.Connect(point)
			}
			replaceChildren(b, grid)
		})
		b.Run(fmt.Sprint("restartedChain=", count), func(b *testing.B) {
			bones := chain(boneNames(count)...)
			clip := swaying(boneNames(count), 0.1)
			p := bones[0].AnimationPlayer()
			for b.Loop() {
				p.SetMask(bones[1], 0.5)
				p.PlayAnim(clip)
				p.Update(0.1)
				p.Release()
				p.Update(0.1)
			}
		})
	}
}
