package facet_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

// family returns a, a/b, a/b/c, a/d and e. The first letter has the greatest X and the least Y.
func family() facet.INode {
	root := sceneOf("a", "a/b", "a/b/c", "a/d", "e").Root
	for i, n := range root.SearchTree().INodes() {
		n.SetWorldPosition(float32(-i), float32(i), float32(i%2))
		n.Properties().Add("index").Set(i)
		if i%2 == 0 {
			n.Properties().Add("even")
		}
	}
	return root
}

func TestEveryResultMethodAgreesOnEveryFilter(t *testing.T) {
	root := family()
	all := root.SearchTree()
	pruned := all.ByPropNames("even")
	pruned.StopOnFiltered = true
	for want, filter := range map[string]facet.NodeFilter{
		"a b c d e": all.SortByY(), "e d c b a": all.SortByX(), "a c e b d": all.SortByZ(), "d b e c a": all.SortByZ().SortReverse(),
		"c b d a e": all.SortByDistance(vec(-2, 2, 0)), "a c e": all.ByPropNames("even", "index"), "a e": pruned,
		"a b d e": all.SetMaxDepth(1), "e": all.SetMaxDepth(0).Not(root.Get("a"), nil), "b c d": all.Not(root.Get("a")).Not(root.Get("e")),
		"c": all.ByProp("index", 2.0), "b d": all.ByParentProps("even"), "d": all.SetMaxDepth(0).SetMaxDepth(-5).ByName("d"),
		"b c": all.ByRegex("^[bc]$"), "": all.ByType(facet.NodeTypeModel), "b": root.Get("a").SearchTree().ByProp("index", uint8(1)),
	} {
		list := filter.INodes()
		var each []facet.INode
		filter.ForEach(func(n facet.INode) { each = append(each, n) })
		wantNames(t, "INodes", list, want)
		wantNames(t, "ForEach", each, want)
		wantNames(t, "All", slices.Collect(filter.All()), want)
		for i, n := range list {
			if filter.Get(i) != n || filter.Index(n) != i || !filter.Contains(n) || i == 0 && filter.First() != n || i == len(list)-1 && filter.Last() != n {
				t.Errorf("%q: the finishers disagree about %v", want, n)
			}
		}
		if filter.Count() != len(list) || filter.Empty() != (want == "") || filter.Get(len(list)) != nil || filter.Get(-1) != nil || filter.Contains(root) {
			t.Errorf("%q: the finishers disagree about the ends", want)
		}
	}
	wantPanic(t, "missing closing", func() { all.ByRegex("(") })
}

func TestBranchesOfAFilterLeaveEachOtherAlone(t *testing.T) {
	root := family()
	base := root.SearchTree()
	for range 9 {
		base = base.ByPropNames("index").Not(root).SortByY()
		first, second := base.ByName("a").Not(root).SortByX(), base.ByRegex("[cde]").Not(root.Get("e")).SortByY()
		_ = base.Not(root.Get("a")).SortReverse()
		wantNames(t, "the first branch", first.INodes(), "a")
		wantNames(t, "the second", second.INodes(), "c d")
	}
	root.Get("a").Unparent()
	wantNames(t, "the base, after a change", base.INodes(), "e")
}

func TestASearchStopsAskingOnceItIsAnswered(t *testing.T) {
	asked := 0
	filter := family().SearchTree().ByFunc(func(facet.INode) bool { asked++; return true })
	filter.First()
	for n := range filter.All() {
		if n.Name() == "b" {
			break
		}
	}
	if asked != 1+2 {
		t.Errorf("it asked %d times, want 3", asked)
	}
}

func TestTheTreeCanChangeInsideForEach(t *testing.T) {
	root := family()
	var visited []facet.INode
	root.SearchTree().ForEach(func(n facet.INode) {
		visited = append(visited, n)
		root.SearchTree().ByName("new").ForEach(facet.INode.Unparent)
		n.Unparent()
		root.AddChildren(facet.NewNode("new"))
	})
	wantNames(t, "visited", visited, "a b c d e")
	wantNames(t, "left", root.Children(), "new")
}

func TestAKeptFilterRunsWithoutAllocating(t *testing.T) {
	filter, count := family().SearchTree().ByPropNames("even").SortByX(), 0
	if n := testing.AllocsPerRun(5, func() { filter.ForEach(func(facet.INode) { count++ }) }); n > 0 || count != 6*3 {
		t.Errorf("%v allocations and %d calls", n, count)
	}
}

func TestShufflingFollowsItsSeed(t *testing.T) {
	all := family().SearchTree()
	first, again := all.Shuffle(rand.NewPCG(1, 2)).INodes(), all.Shuffle(rand.NewPCG(1, 2)).INodes()
	if !slices.Equal(first, again) || slices.Equal(first, all.INodes()) || len(all.SortRandom().INodes()) != 5 {
		t.Errorf("got %v and %v", first, again)
	}
}

func TestAFilterMeasuresItsModelsAndInstances(t *testing.T) {
	cubes := facet.NewInstances("cubes", facet.NewModel("cube", facet.NewCubeMesh()))
	cubes.Add(facet.NewMatrix4Translate(0, 0, -5))
	all := sceneWith(placed(facet.NewModel("sign", facet.NewQuadMesh(4, 6)), 10, 0, 0), cubes, placed(facet.NewNode("far"), 0, 99, 0)).Root.SearchTree()
	wantVector(t, "the low corner", all.TightBounds().Min, vec(-1, -3, -6))
	wantVector(t, "the high corner", all.TightBounds().Max, vec(12, 3, 0))
	if box := all.ByName("far").TightBounds(); !box.IsEmpty() {
		t.Errorf("an empty node measures %v", box)
	}
}
