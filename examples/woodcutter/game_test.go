package main

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
)

// fewTrees fills the valley well past the fox's range.
const fewTrees = 1000

func start(t *testing.T, trees int) *game {
	t.Helper()
	g, err := newGame(trees, facet.BackendCPU)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func hold(g *game, in input, seconds float32) {
	for range int(seconds * ticksPerSecond) {
		g.update(in)
	}
}

func TestAScriptedPlayerFetchesTheAxeAndFellsATree(t *testing.T) {
	g := start(t, treeCount)
	trees := g.forest.trees
	if trees.Len() != 100_000 {
		t.Fatalf("%d trees", trees.Len())
	}

	hold(g, input{forward: 1}, 0.5)
	if state := g.hero.player.State(); state != "Walk" || g.hero.armed || g.timeLeft != timeLimit {
		t.Fatalf("on the way: state %s, armed %t, %v seconds left", state, g.hero.armed, g.timeLeft)
	}
	hold(g, input{forward: 1}, 2)
	if y := g.hero.node.WorldPosition().Y; y < 1.45 || y > 1.55 {
		t.Fatalf("he is at a height of %v, and the terrace at 1.5", y)
	}
	if !g.valley.axe.IsDescendantOf(g.hero.node) || g.timeLeft == timeLimit {
		t.Fatal("he should hold the axe, with the clock running")
	}

	// Down the stairs, and over to the first seedling, which is tree 0.
	hold(g, input{forward: -1}, 1.5)
	hold(g, input{right: -1}, 0.6)
	hold(g, input{}, 0.3)
	hold(g, input{chop: true}, 0.8)
	if !trees.Active(0) || len(g.effects.chips.Particles()) == 0 {
		t.Fatalf("two blows should make chips fly, and leave the tree standing; he is at %v", g.hero.node.WorldPosition())
	}
	hold(g, input{chop: true}, 0.4)
	if trees.Active(0) || len(g.forest.falls) != 1 {
		t.Fatal("the third blow should fell the tree")
	}

	falling := g.forest.falls[0]
	upright := falling.crown()
	hold(g, input{}, 8)
	if crown := falling.crown(); upright.Y < 3 || crown.Y > 0.5 || crown.X > upright.X {
		t.Errorf("the crown went from %v to %v, not to the ground and away from him", upright, crown)
	}
	if got := g.bag[wood]; got < g.felled || got > 4*g.felled || got < 2 {
		t.Errorf("%d wood from %d trees", got, g.felled)
	}
}

func TestBareHandsFellNothing(t *testing.T) {
	g := start(t, fewTrees)
	g.hero.node.SetWorldPositionVec(g.forest.trees.Transform(0).Translation().Add(vec(1, 0, 0)))
	hold(g, input{chop: true}, 3)
	if g.felled != 0 {
		t.Error("a tree fell")
	}
}

func TestAFallingTreeFellsThoseInItsWay(t *testing.T) {
	g := start(t, fewTrees)
	trees := g.forest.trees
	first, second := trees.Transform(0).Translation(), trees.Transform(1).Translation()
	g.hero.node.SetWorldPositionVec(first.Add(first.Sub(second).Unit()))
	g.hero.take(g.valley.axe)
	hold(g, input{chop: true}, 1.3)
	hold(g, input{}, 4)
	if trees.Active(0) || trees.Active(1) || trees.Active(2) {
		t.Error("the whole row of seedlings should be down")
	}
}

func TestTheRoundEndsWithTheClock(t *testing.T) {
	g := start(t, fewTrees)
	var p autopilot
	ticks := 0 // With the axe.
	for i := 0; !g.over() && i < 300*ticksPerSecond; i++ {
		g.update(p.steer(g))
		if g.hero.armed {
			ticks++
		}
	}
	t.Logf("the autopilot felled %d trees, for %v", g.felled, g.bag)
	if extra := float32(ticks)*dt - timeLimit - float32(g.bag[apple]*secondsPerApple); g.bag[apple] == 0 || extra < -0.1 || extra > 0.1 {
		t.Errorf("the round took %d ticks, with %d apples", ticks, g.bag[apple])
	}

	hold(g, input{}, 20) // What was falling lands.
	felled := g.felled
	for range 5 * ticksPerSecond {
		g.update(p.steer(g))
	}
	if g.felled != felled {
		t.Error("a tree was felled after the end")
	}

	g.bag[wood] = woodWanted
	hold(g, input{}, 1)
	if g.hero.player.State() != "Cheer" {
		t.Errorf("the winner's state is %s", g.hero.player.State())
	}
}

func TestTheFoxGoesRoundTrunks(t *testing.T) {
	const clearance = 0.3*0.85 + 0.2 // The thinnest trunk's radius, and more than half the fox's width.
	g := start(t, fewTrees)
	var bases []facet.Vector3
	for i := range g.forest.trees.Len() {
		bases = append(bases, horizontal(g.forest.trees.Transform(i).Translation()))
	}
	var travelled, closest float32 = 0, 100
	for _, lure := range []facet.Vector3{{X: -20, Z: 18}, {X: 18, Z: 20}, {X: -20, Z: -20}, {X: -22, Z: 5}} {
		for range 30 * ticksPerSecond {
			before := g.fox.node.WorldPosition()
			g.fox.update(lure)
			at := g.fox.node.WorldPosition()
			travelled += at.Distance(before)
			for _, base := range bases {
				closest = min(closest, base.Distance(horizontal(at)))
			}
		}
		if away := horizontal(g.fox.node.WorldPosition()).Distance(lure); away > 10 {
			t.Errorf("it is still %v from %v", away, lure)
		}
	}
	if closest < clearance || closest > 1.5 || travelled < 150 {
		t.Errorf("in %v metres among the trees, it came within %v of one's centre", travelled, closest)
	}
}

func TestThePictureShowsTheHeroAndTheDisplay(t *testing.T) {
	g := start(t, fewTrees)
	hold(g, input{}, 0.1)
	g.render()
	camera := g.view.camera
	picture := camera.Image()
	shirt := camera.WorldToScreenPixels(g.hero.node.WorldPosition().Add(up.Scale(1.1)))
	for name, at := range map[string]image.Point{"shirt": {int(shirt.X), int(shirt.Y)}, "apple": {42, 100}} {
		if c := picture.RGBAAt(at.X, at.Y); int(c.R) < 3*int(max(c.G, c.B))/2 {
			t.Errorf("the %s at %v is %v, not red", name, at, c)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	g := start(t, fewTrees)
	hold(g, input{turn: 1}, 6)
	// The fox's next route is one rare allocation, which the average rounds away.
	if n := testing.AllocsPerRun(200, func() { g.update(input{forward: 0.3, turn: 1}) }); n > 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}
