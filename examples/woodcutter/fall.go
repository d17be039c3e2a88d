package main

import (
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

const (
	knockReach = 5.5  // How far a falling tree reaches, in metres.
	knockWidth = 0.65 // How far to each side of its line.
	knockTilt  = 0.55 // The angle at which it strikes, in radians.
	landedTilt = 1.5
)

// A fall is a tree on its way down. In the forest a stump already stands for it.
type fall struct {
	model           *facet.Model
	rest            facet.Matrix4
	base, direction facet.Vector3
	tilt, speed     float32
	chain           int      // 1 if the axe felled it, and one more than its feller's if a tree did.
	drops           []string // What it leaves when it lands.
}

func (f *fall) landed() bool         { return f.tilt >= landedTilt }
func (f *fall) crown() facet.Vector3 { return f.model.Transform().MultVec(up.Scale(4)) }

func (f *forest) topple(t tree, direction facet.Vector3, chain int) {
	falling := &fall{
		model: facet.NewModel("Falling tree", f.meshes[f.trees.Template(t.Index)]), rest: f.trees.Transform(t.Index),
		base: t.base, direction: direction, speed: 0.45, chain: chain, drops: f.drops,
	}
	falling.model.Color = t.instances.InstanceColor(t.instance)
	falling.model.SetWorldTransform(falling.rest)
	f.scene.Root.AddChildren(falling.model)
	f.falls = append(f.falls, falling)
	f.onFell(falling)
}

// advance tips a tree further, as gravity does a pole.
func (f *forest) advance(falling *fall) {
	before := falling.tilt
	falling.speed += 5 * sin(falling.tilt) * dt
	falling.tilt += falling.speed * dt
	falling.model.SetWorldTransform(tipped(falling.rest, falling.direction, falling.tilt))
	if before < knockTilt && falling.tilt >= knockTilt {
		f.knockOn(falling)
	}
	if falling.landed() {
		f.onLand(falling)
		falling.model.Unparent()
	}
}

// knockOn fells the first tree in a falling one's way.
func (f *forest) knockOn(falling *fall) {
	from := falling.base.Add(up.Scale(2))
	hit, _ := f.scene.SweepSphere(from, from.Add(falling.direction.Scale(knockReach-knockWidth)), knockWidth, trunks)
	if next, ok := f.treeOf(hit.Instances, hit.Instance); ok {
		timber := harvest.Tool{Name: "timber", Damage: 100, Reach: knockReach}
		f.manager.SetPlayer(timberID, harvest.Player{Feet: falling.base, Height: 4, Radius: 0.3, Tools: []harvest.Tool{timber}})
		f.hit(timberID, timber.Name, next, falling.base, falling.chain+1)
		f.manager.RemovePlayer(timberID)
	}
}
