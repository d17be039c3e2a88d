package harvest

import (
	"slices"

	"github.com/facet3d/facet"
)

// A Group is numbered harvest nodes that share a respawn time. Fill it, and then give it to one
// [Manager] or one [Client]. A node takes about 90 bytes, and there is no reason to keep a group small.
type Group struct {
	Root *facet.Node // Add it to a scene. It has the group's name, and the nodes are in its space.

	// RespawnTime is the seconds for which a destroyed node stays away. Zero means for good.
	RespawnTime float32

	batches    []*batch
	byTemplate map[*Template]int // The number of each template's batch.
	batchOf    []uint32          // That of each node's, if it is beyond the searched ones. Otherwise 0, or past the end.
	state      State
	owned      bool
	first      int // The number of its first node among all its owner's.
}

// searchedBatches is how many of a group's batches are searched for a node, which saves 4 bytes on each in most groups.
const searchedBatches = 8

// NewGroup returns a group with no nodes.
func NewGroup(name string) *Group { return &Group{Root: facet.NewNode(name)} }

// Add makes an active node, and returns its number. It panics once the group has a manager or a client.
func (g *Group) Add(template *Template, transform facet.Matrix4) int {
	if g.owned {
		misuse("group %q already has a manager or a client, so its layout is fixed", g.Root.Name())
	}
	at, known := g.byTemplate[template]
	if !known {
		at = len(g.batches)
		g.batches = append(g.batches, newBatch(template, g.Root))
		if g.byTemplate == nil {
			g.byTemplate = map[*Template]int{}
		}
		g.byTemplate[template] = at
	}
	if at >= searchedBatches {
		g.batchOf = append(g.batchOf, make([]uint32, g.Len()-len(g.batchOf))...)
		g.batchOf = append(g.batchOf, uint32(at))
	}
	b := g.batches[at]
	b.standing.Add(transform)
	b.members = append(b.members, uint32(g.Len()))
	g.state.grow()
	return g.Len() - 1
}

// Len returns the number of nodes.
func (g *Group) Len() int { return g.state.n }

// Active reports whether node i stands. Like the other methods, it panics if there is no such node.
func (g *Group) Active(i int) bool { return g.state.Active(i) }

// State returns a copy of which nodes stand.
func (g *Group) State() *State { return &State{slices.Clone(g.state.bits), g.state.n} }

// Template returns what node i is.
func (g *Group) Template(i int) *Template {
	b, _ := g.locate(i)
	return b.template
}

// Transform returns the transform from the space of node i to the world's.
func (g *Group) Transform(i int) facet.Matrix4 {
	b, instance := g.locate(i)
	return b.transform(instance)
}

// SetColor tints node i. That is not replicated or saved, and the first tint adds 16 bytes to each node
// of its template.
func (g *Group) SetColor(i int, color facet.Color) {
	b, instance := g.locate(i)
	b.standing.SetInstanceColor(instance, color)
}

func (g *Group) locate(i int) (b *batch, instance int) {
	g.Active(i)
	first := 0
	if i < len(g.batchOf) {
		first = int(g.batchOf[i])
	}
	for _, b = range g.batches[first:] {
		if instance, found := slices.BinarySearch(b.members, uint32(i)); found {
			return b, instance
		}
	}
	panic("unreachable: every node is in a batch")
}

// setActive must be a change.
func (g *Group) setActive(i int, active bool) {
	b, instance := g.locate(i)
	b.show(instance, active)
	g.state.SetActive(i, active)
}

// A Target is one node of one group.
type Target struct {
	Group *Group
	Index int
}
