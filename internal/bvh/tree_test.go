package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

func randomVector(r *rand.Rand, reach float32) geom.Vector3 {
	return geom.NewVector3(r.Float32()-0.5, r.Float32()-0.5, r.Float32()-0.5).Scale(2 * reach)
}

func boxAt(p geom.Vector3) geom.Box { return geom.Box{Min: p, Max: p.Add(geom.NewVector3(1, 2, 3))} }

func randomFrustum(r *rand.Rand) (f space.Frustum) {
	for i := range f {
		f[i] = space.Plane{Normal: randomVector(r, 1).Unit(), Offset: 60 * r.Float32()}
	}
	return f
}

// randomChange removes an item, nudges it or throws it somewhere else.
func randomChange(r *rand.Rand, old geom.Box) geom.Box {
	switch choice := r.IntN(8); {
	case choice == 0:
		return geom.EmptyBox()
	case choice == 1:
		return boxAt(geom.Vector3{X: float32(math.NaN())})
	case choice < 5 && !old.IsEmpty():
		return boxAt(old.Min.Add(randomVector(r, 0.5)))
	default:
		return boxAt(randomVector(r, 100))
	}
}

func TestFindsWhatAFullScanFindsAfterAnyChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, items := range []int{1, 8, 9, 65, 700} {
		var tree Tree
		boxes := slices.Repeat([]geom.Box{geom.EmptyBox()}, items)
		for round := range 400 {
			var changes []Entry
			for _, id := range r.Perm(items)[:1+r.IntN(1+(items-1)>>r.IntN(9))] {
				boxes[id] = randomChange(r, boxes[id])
				changes = append(changes, Entry{int32(id), boxes[id]})
			}
			tree.Update(changes)

			f := randomFrustum(r)
			var want []int32
			for id := range boxes {
				if f.IntersectsBox(&boxes[id]) {
					want = append(want, int32(id))
				}
			}
			got := tree.AppendInFrustum(nil, &f)
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("%d items, round %d: got %v, want %v", items, round, got, want)
			}
			var d Descent
			d.Begin(&tree, &f)
			got = d.Finish(d.Append(got[:0], func(*geom.Box) bool { return r.IntN(3) == 0 }))
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("%d items, round %d: a descent in stages gives %v, want %v", items, round, got, want)
			}
		}
	}
}

func TestEncloseFindsTheBoxAroundSomeItemsWithoutAskingForAll(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var entries []Entry
	want := geom.EmptyBox()
	for id := range int32(5000) {
		entries = append(entries, Entry{id, boxAt(randomVector(r, 100))})
		if id%2 == 0 {
			want = want.Union(entries[id].Box)
		}
	}
	var tree Tree
	tree.Update(entries)
	asked := 0
	got := tree.Enclose(func(id int32) geom.Box {
		if asked++; id%2 == 0 {
			return *tree.BoxOf(id)
		}
		return geom.EmptyBox()
	})
	if got != want || asked > 250 {
		t.Errorf("got %v after asking for %d, want %v", got, asked, want)
	}
}

func TestStaysTightAndCompactWhileItemsWander(t *testing.T) {
	const items = 4000
	for _, batch := range []int{1, items} {
		r := rand.New(rand.NewPCG(3, 4))
		scatter := func(first, count int) (changes []Entry) {
			for id := range count {
				changes = append(changes, Entry{int32((first + id) % items), boxAt(randomVector(r, 100))})
			}
			return changes
		}
		var tree Tree
		tree.Update(scatter(0, items))
		fresh := tree.refit()
		for moved := 0; moved < 10*items; moved += batch {
			tree.Update(scatter(moved, batch))
		}
		margin := tree.refit()
		if margin > 2*fresh || len(tree.nodes) > items/2 {
			t.Errorf("moving %d at a time: leaf margin %v from %v, in %d nodes", batch, margin, fresh, len(tree.nodes))
		}
	}
}
