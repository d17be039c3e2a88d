package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

const (
	axeReach    = 1.5 // From the hero's middle to the bark.
	regrowTime  = 45
	wobbleTime  = 0.3
	treeSpacing = 1.9 // Each tree has π times its square to itself.
)

// The manager's players. A falling tree is one while it strikes the next.
const (
	heroID harvest.PlayerID = iota
	timberID
)

// A forest is the trees, standing and falling.
type forest struct {
	scene   *facet.Scene
	trees   *harvest.Group
	manager *harvest.Manager
	tools   []harvest.Tool
	meshes  map[*harvest.Template]*facet.Mesh // What each kind looks like as it falls.

	falls          []*fall
	onFell, onLand func(*fall)
	drops          []string // What the latest hit was awarded, a piece at a time.

	struck struct { // The tree that is wobbling.
		tree
		rest      facet.Matrix4
		direction facet.Vector3
		timeLeft  float32
	}
	heroFeet facet.Vector3
	overlaps []facet.Collision
}

// A tree is one that a query has found.
type tree struct {
	harvest.Target
	instances *facet.Instances
	instance  int
	base      facet.Vector3
}

// trunks hits standing trees alone: nothing else is a capsule.
var trunks = &facet.QueryOptions{Filter: func(c facet.IBoundingObject) bool {
	return c.Type() == facet.NodeTypeBoundingCapsule
}}

func newForest(v *valley, props facet.INode, count int) *forest {
	pine := &harvest.Template{
		Name: "Pine", Node: props.Get("Pine"), Stump: props.Get("Stump"), HitPoints: 3,
		Drops: []harvest.Drop{{Resource: wood, Min: 2, Max: 4}},
	}
	fruit := &harvest.Template{
		Name: "Apple tree", Node: props.Get("Apple tree"), Stump: props.Get("Stump"), HitPoints: 4,
		Drops: []harvest.Drop{{Resource: wood, Min: 1, Max: 2}, {Resource: apple, Min: 2, Max: 3}},
	}
	f := &forest{
		scene: v.scene, trees: plant(v, count, pine, fruit),
		tools: []harvest.Tool{{Name: "axe", Damage: 1, Reach: axeReach, Cooldown: 0.25}},
		meshes: map[*harvest.Template]*facet.Mesh{
			pine:  props.FindNode("Near pine").(*facet.Model).Mesh(),
			fruit: props.FindNode("Near apple tree").(*facet.Model).Mesh(),
		},
	}
	f.trees.RespawnTime = regrowTime
	f.manager = harvest.NewManager(f.trees)
	f.manager.OnEvent = func(e harvest.Event) {
		if e.Kind == harvest.EventAwarded {
			f.drops = append(f.drops, slices.Repeat([]string{e.Resource}, e.Amount)...)
		}
	}
	v.scene.Root.AddChildren(f.trees.Root)
	return f
}

// plant sets trees where Blender has marked seedlings, and the rest outwards from the camp along
// Vogel's golden-angle spiral, which spaces any number evenly.
func plant(v *valley, count int, common, rare *harvest.Template) *harvest.Group {
	trees := harvest.NewGroup("Forest")
	random := rand.New(rand.NewPCG(1, 2))
	add := func(kind *harvest.Template, at facet.Vector3) {
		i := trees.Add(kind, randomTransform(at, random))
		trees.SetColor(i, facet.NewColor(between(random, 0.7, 1), between(random, 0.85, 1), between(random, 0.65, 1), 1))
	}
	for seedling := range v.scene.Root.SearchTree().ByPropNames("seedling").All() {
		add(common, seedling.WorldPosition())
	}
	clearings := v.scene.Root.SearchTree().ByPropNames("clearing").INodes()
	for seed := 0.0; trees.Len() < count; seed++ {
		radius := treeSpacing * math.Sqrt(seed)
		angle := seed * 2 * math.Pi / math.Phi
		at, fertile := v.groundAt(
			float32(radius*math.Cos(angle))+between(random, -0.6, 0.6),
			float32(radius*math.Sin(angle))+between(random, -0.6, 0.6))
		cleared := func(n facet.INode) bool {
			return horizontal(n.WorldPosition()).Distance(horizontal(at)) < n.Properties().Get("clearing").AsFloat32()
		}
		switch {
		case !fertile || slices.ContainsFunc(clearings, cleared):
		case random.IntN(9) == 0:
			add(rare, at)
		default:
			add(common, at)
		}
	}
	return trees
}

func (f *forest) treeOf(instances *facet.Instances, i int) (tree, bool) {
	target, ok := f.manager.Find(instances, i)
	if !ok {
		return tree{}, false
	}
	return tree{target, instances, i, f.trees.Transform(target.Index).Translation()}, true
}

// nearest returns the standing tree that is nearest to someone's feet, within a distance.
func (f *forest) nearest(feet facet.Vector3, within float32) (tree, bool) {
	f.overlaps = f.scene.AppendSphereOverlaps(f.overlaps[:0], feet.Add(up), within, trunks)
	if len(f.overlaps) == 0 {
		return tree{}, false
	}
	return f.treeOf(f.overlaps[0].Instances, f.overlaps[0].Instance)
}

// chop strikes a tree with the axe, and reports whether the blow counted. It falls away from the hero.
func (f *forest) chop(t tree) bool {
	return f.hit(heroID, "axe", t, f.heroFeet, 1)
}

// hit damages a tree from a position, which makes it wobble or fall. chain is its number in a chain reaction.
func (f *forest) hit(who harvest.PlayerID, tool string, t tree, from facet.Vector3, chain int) bool {
	f.wobble(wobbleTime) // The last one comes to rest first.
	f.drops = nil
	if f.manager.Hit(who, t.Target, tool) != nil {
		return false
	}
	away := horizontal(t.base.Sub(from)).Unit()
	if f.trees.Active(t.Index) {
		f.struck.tree = t
		f.struck.rest = t.instances.InstanceTransform(t.instance)
		f.struck.direction = away
		f.struck.timeLeft = wobbleTime
	} else {
		f.topple(t, away, chain)
	}
	return true
}

func (f *forest) wobble(seconds float32) {
	if s := &f.struck; s.timeLeft > 0 {
		s.timeLeft = max(s.timeLeft-seconds, 0)
		s.instances.SetInstanceTransform(s.instance, tipped(s.rest, s.direction, 0.2*s.timeLeft*sin(40*(wobbleTime-s.timeLeft))))
	}
}

func (f *forest) update(heroFeet facet.Vector3) {
	f.heroFeet = heroFeet
	f.manager.SetPlayer(heroID, harvest.Player{Feet: heroFeet, Height: heroHeight, Radius: heroRadius, Tools: f.tools})
	f.manager.Update(dt)
	f.wobble(dt)
	for _, falling := range f.falls { // Those that these knock over start on the next tick.
		f.advance(falling)
	}
	f.falls = slices.DeleteFunc(f.falls, (*fall).landed)
}
