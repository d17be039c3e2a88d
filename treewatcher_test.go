package facet_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func TestAWatcherReportsArrivalsAndThenDepartures(t *testing.T) {
	scene := sceneOf("a", "a/b", "c")
	var seen []facet.INode
	w := facet.NewTreeWatcher(scene.Root, func(n facet.INode) { seen = append(seen, n) })
	want := func(what, names string) {
		t.Helper()
		seen = nil
		w.Update()
		wantNames(t, what, seen, names)
	}
	want("initially", "a b c")
	want("with no change", "")
	scene.Get("c").AddChildren(scene.Get("a"), facet.NewNode("brief"))
	scene.Get("c/brief").Unparent()
	want("after a move and a short visit", "")
	a := scene.Get("c/a")
	a.Unparent()
	scene.Root.AddChildren(chain("d", "e")[0])
	want("after a swap", "d e a b")
	w.SetRoot(a)
	w.WatchFilter = func(n facet.INode) bool { return n.Name() != "d" }
	want("on another root, filtered", "b c e")
	w.OnChange = func(n facet.INode) { seen = append(seen, n); n.Unparent() }
	a.AddChildren(facet.NewNode("f"))
	want("when the callback edits", "f")
	want("the time after", "f")
}

func TestWatchersMatchAComparisonOfTheWholeTree(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	nodes := chain(make([]string, 24)...)
	var watchers [3]*facet.TreeWatcher
	var known [3][]facet.INode
	for i := range watchers {
		watchers[i] = facet.NewTreeWatcher(nodes[i], func(n facet.INode) {
			if at := slices.Index(known[i], n); at >= 0 {
				known[i] = slices.Delete(known[i], at, at+1)
			} else {
				known[i] = append(known[i], n)
			}
		})
	}
	for range 3000 {
		switch child, parent, i := nodes[r.IntN(24)], nodes[r.IntN(24)], r.IntN(12); {
		case i < 3:
			watchers[i].Update()
			search := nodes[i].SearchTree()
			if search.Count() != len(known[i]) || slices.ContainsFunc(known[i], func(n facet.INode) bool { return !search.Contains(n) }) {
				t.Fatalf("watcher %d knows %d nodes, and there are %d", i, len(known[i]), search.Count())
			}
		case child == parent || parent.IsDescendantOf(child):
			child.Unparent()
		case i == 3:
			parent.ReplaceWith(child)
		default:
			parent.AddChildren(child)
		}
	}
}
