package harvest

import (
	"iter"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
)

// A playerIndex finds players by where they are. It is a bounding volume hierarchy that learns of their moves
// only when it is asked, so a tick in which nothing is due pays nothing for it.
type playerIndex struct {
	tree    bvh.Tree
	slots   []playerSlot
	free    []int32
	changed []bvh.Entry // The dirty slots, whose boxes update fills in.
	found   []int32
}

type playerSlot struct {
	player *player // Nil if the slot is free.
	dirty  bool
}

func (x *playerIndex) add(p *player) {
	if last := len(x.free) - 1; last >= 0 {
		p.slot = x.free[last]
		x.free = x.free[:last]
	} else {
		p.slot = int32(len(x.slots))
		x.slots = append(x.slots, playerSlot{})
	}
	x.slots[p.slot].player = p
}

func (x *playerIndex) remove(p *player) {
	x.slots[p.slot].player = nil
	x.free = append(x.free, p.slot)
	x.markDirty(p.slot)
}

func (x *playerIndex) markDirty(slot int32) {
	if !x.slots[slot].dirty {
		x.slots[slot].dirty = true
		x.changed = append(x.changed, bvh.Entry{ID: slot, Box: geom.EmptyBox()})
	}
}

func (x *playerIndex) update() {
	if len(x.changed) == 0 {
		return
	}
	for i := range x.changed {
		slot := &x.slots[x.changed[i].ID]
		slot.dirty = false
		if slot.player != nil {
			centre, height, radius := slot.player.capsule(0)
			half := geom.NewVector3(radius, max(height/2, radius), radius)
			x.changed[i].Box = geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}
		}
	}
	x.tree.Update(x.changed)
	x.changed = x.changed[:0]
}

// overlapping yields the players whose bounds touch a box.
func (x *playerIndex) overlapping(box geom.Box) iter.Seq[*player] {
	return func(yield func(*player) bool) {
		x.update()
		x.found = x.tree.AppendOverlapping(x.found[:0], &box)
		for _, slot := range x.found {
			if !yield(x.slots[slot].player) {
				return
			}
		}
	}
}
