package harvest

import (
	"slices"
	"sort"

	"github.com/facet3d/facet"
)

// An EventKind says what happened to a node.
type EventKind uint8

// The kinds of event. A last hit is followed by its destruction, and then by an award for each drop.
const (
	EventHit EventKind = iota
	EventDestroyed
	EventAwarded
	EventRespawned
)

// An Event is something that has happened to a node. A client learns only that it was destroyed or respawned.
type Event struct {
	Kind EventKind
	Target
	Player   PlayerID // Who did it, or who is awarded.
	Resource string   // What is awarded.
	Amount   int      // How much of that, or the damage of a hit.
}

// A field is some groups, with their nodes numbered consecutively. It is what managers and clients share.
type field struct {
	groups  []*Group
	size    int
	layout  layout
	batches map[*facet.Instances]batchRef
}

type batchRef struct {
	group *Group
	*batch
}

func newField(groups []*Group) field {
	f := field{groups: slices.Clone(groups), batches: map[*facet.Instances]batchRef{}}
	for _, g := range groups {
		if g == nil || g.owned {
			misuse("a group is nil, or already has a manager or a client")
		}
		g.owned = true
		g.first = f.size
		f.size += g.Len()
		g.batchOf = slices.Clone(g.batchOf)
		for _, b := range g.batches {
			b.members = slices.Clone(b.members) // Drop the spare capacity.
			f.batches[b.standing] = batchRef{g, b}
		}
	}
	f.layout = layoutOf(groups)
	return f
}

// Find returns the harvest node that a [facet.RayHit] or a [facet.Collision] names, if it names one.
// A stump is not one.
func (f *field) Find(instances *facet.Instances, instance int) (Target, bool) {
	if ref, ok := f.batches[instances]; ok && 0 <= instance && instance < len(ref.members) {
		return Target{ref.group, int(ref.members[instance])}, true
	}
	return Target{}, false
}

// target returns the node with a number, which must exist.
func (f *field) target(number int) Target {
	g := f.groups[f.groupOf(number)]
	return Target{g, number - g.first}
}

// groupOf returns the index of the group that a node is in.
func (f *field) groupOf(number int) int {
	return sort.Search(len(f.groups), func(i int) bool { return f.groups[i].first+f.groups[i].Len() > number })
}

// number is the inverse of target, for any argument.
func (f *field) number(t Target) (int, bool) {
	if t.Group == nil || t.Index < 0 || t.Index >= t.Group.Len() || t.Group.first+t.Index >= f.size {
		return 0, false
	}
	return t.Group.first + t.Index, f.target(t.Group.first+t.Index) == t
}

func (f *field) appendStates(dst []byte) []byte {
	for _, g := range f.groups {
		dst = append(dst, g.state.bits...)
	}
	return dst
}

func (f *field) readStates(r *reader) (states []*State) {
	for _, g := range f.groups {
		s, err := stateOf(r.take(bytesFor(g.Len())), g.Len())
		r.fail(err)
		states = append(states, s)
	}
	return states
}

// applyStates makes the groups match some states, and returns the nodes that changed.
func (f *field) applyStates(states []*State) (changed []Target) {
	for k, g := range f.groups {
		for i := range g.state.differences(states[k]) {
			g.setActive(i, states[k].Active(i))
			changed = append(changed, Target{g, i})
		}
	}
	return changed
}
