package harvest_test

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
	"github.com/facet3d/facet/internal/gametest"
)

func TestMain(m *testing.M) { gametest.Main(m) }

var (
	vec = facet.NewVector3
	axe = harvest.Tool{Name: "axe", Damage: 2, Reach: 1, Cooldown: 1}
)

// post returns a solid unlit cube of side 2 that stands on the origin.
func post(c facet.Color) facet.INode {
	root, model := facet.NewNode("post"), facet.NewModel("", facet.NewCubeMesh())
	model.Color, model.Shadeless = c, true
	model.SetLocalPosition(0, 1, 0)
	model.AddChildren(facet.NewBoundingAABB("", 2, 2, 2))
	root.AddChildren(model)
	return root
}

// grove returns a group of trees 10 apart along X, with a rock for every third, and a group of two bushes.
// testdata/version1.save is of grove(7), so this must not change.
func grove(count int) []*harvest.Group {
	stump := post(facet.NewColor(1, 0, 0, 1))
	stump.SetLocalScale(1, 0.1, 1)
	tree := &harvest.Template{Name: "tree", Node: post(facet.NewColor(0, 1, 0, 1)), Stump: stump, HitPoints: 3, Tools: []string{"axe"},
		Drops: []harvest.Drop{{Resource: "wood", Min: 2, Max: 4}, {Resource: "sap", Min: 1}, {Resource: "gold"}}}
	rock := &harvest.Template{Name: "rock", Node: post(facet.NewColor(0, 0, 1, 1)), HitPoints: 5}
	g, bushes := harvest.NewGroup("grove"), harvest.NewGroup("bushes")
	for i := range count {
		g.Add([]*harvest.Template{tree, tree, rock}[i%3], facet.NewMatrix4Translate(10*float32(i), 0, 0))
	}
	g.RespawnTime = 30
	bush := &harvest.Template{Name: "bush", Node: facet.NewModel("", facet.NewCubeMesh())}
	bushes.Add(bush, facet.NewMatrix4Translate(0, 0, 50))
	bushes.Add(bush, facet.NewMatrix4Translate(10, 0, 50))
	return []*harvest.Group{g, bushes}
}

// beside returns a player with an axe, whose capsule is a gap away from a node's side.
func beside(t harvest.Target, gap float32) harvest.Player {
	return harvest.Player{Feet: t.Group.Transform(t.Index).Translation().Add(vec(0, 0, 1.5+gap)), Height: 2, Radius: 0.5, Tools: []harvest.Tool{axe}}
}

// chop has player 1 hit a node so many times, a second apart.
func chop(t testing.TB, m *harvest.Manager, g *harvest.Group, index, times int) {
	t.Helper()
	target := harvest.Target{Group: g, Index: index}
	m.SetPlayer(1, beside(target, 0.5))
	for range times {
		m.Update(1)
		if m.Hit(1, target, "axe") != nil {
			t.Fatalf("node %d cannot be hit", index)
		}
	}
}

func TestAStateIsOneBitANode(t *testing.T) {
	s := harvest.NewState(1000)
	s.SetActive(3, false)
	s.SetActive(999, false)
	back, err := harvest.ParseState(" "+s.String()+"=\r\n", 1000)
	if err != nil || len(s.String()) != 167 || back.Active(3) || back.Active(999) || !back.Active(4) || back.Len() != 1000 {
		t.Fatalf("got %v and %v", back, err)
	}
	if got := harvest.NewState(9).String(); got != "/wE" { // 0xff, 0x01.
		t.Errorf("nine active nodes are %q", got)
	}
	for text, n := range map[string]int{"/wE": 8, "/wM": 9, "/wF": 9, "/w!": 9, "/\nE": 9, "": 1 << 30, "AA": -1} {
		if _, err := harvest.ParseState(text, n); !errors.Is(err, harvest.ErrMalformed) {
			t.Errorf("%q for %d nodes gives %v", text, n, err)
		}
	}
}

func TestTheManagerValidatesEveryHit(t *testing.T) {
	groups := grove(3)
	m, tree := harvest.NewManager(groups...), harvest.Target{Group: groups[0], Index: 1}
	var log []string
	m.OnEvent = func(e harvest.Event) { log = append(log, fmt.Sprint(e.Kind, e.Index, e.Player, e.Resource, e.Amount)) }
	want := func(id harvest.PlayerID, target harvest.Target, tool string, want error) {
		t.Helper()
		if err := m.Hit(id, target, tool); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	want(1, tree, "axe", harvest.ErrNoPlayer)
	far := beside(tree, 1.01)
	far.Tools = append(far.Tools, harvest.Tool{Name: "pick", Damage: 9, Reach: 9})
	m.SetPlayer(1, far)
	want(1, tree, "axe", harvest.ErrReach)
	want(1, tree, "pick", harvest.ErrTool)
	want(1, tree, "saw", harvest.ErrTool)
	for _, absent := range []harvest.Target{{}, {Group: groups[0], Index: 3}, {Group: groups[1], Index: -1}, {Group: grove(3)[0]}} {
		want(1, absent, "axe", harvest.ErrNoNode)
	}
	m.SetPlayer(1, beside(tree, 0.99))
	m.SetPlayer(2, beside(tree, 0))
	want(1, tree, "axe", nil)
	m.Update(0.7)
	want(1, tree, "axe", harvest.ErrTooSoon)
	if m.HitPoints(tree) != 1 {
		t.Errorf("%d hit points are left", m.HitPoints(tree))
	}
	m.Update(0.1)
	want(2, tree, "axe", nil)
	want(1, tree, "axe", harvest.ErrDestroyed)
	if got := strings.Join(log, ", "); !slices.ContainsFunc([]int{2, 3, 4}, func(wood int) bool {
		return got == fmt.Sprintf("0 1 12, 0 1 21, 1 1 20, 2 1 2wood%d, 2 1 2sap1", wood)
	}) {
		t.Errorf("the events are %s", got)
	}
}

func TestEarlyHitsDoNotRaiseTheRate(t *testing.T) {
	groups := grove(3)
	m, rock := harvest.NewManager(groups...), harvest.Target{Group: groups[0], Index: 2}
	groups[0].Template(2).HitPoints = 1000
	m.SetPlayer(1, beside(rock, 0))
	for range 20 * 16 {
		_ = m.Hit(1, rock, "axe")
		m.Update(1.0 / 16)
	}
	if hits := (1000 - m.HitPoints(rock)) / 2; hits != 21 {
		t.Errorf("%d hits in 20 seconds", hits)
	}
}

func TestANodeComesBackOnTimeButNotInsideAPlayer(t *testing.T) {
	groups := grove(3)
	m, g := harvest.NewManager(groups...), groups[0]
	chop(t, m, groups[1], 0, 1)
	chop(t, m, g, 0, 2)
	m.Update(29.9)
	if g.Active(0) {
		t.Error("it is back early")
	}
	m.SetPlayer(7, beside(harvest.Target{Group: g}, -0.1))
	m.Update(100)
	if g.Active(0) {
		t.Error("it is back inside a player")
	}
	m.RemovePlayer(7)
	m.Update(1)
	if m.HitPoints(harvest.Target{Group: g}) != 3 || groups[1].Active(0) {
		t.Error("want the tree back whole, and the bush gone for good")
	}
}

func TestADestroyedNodeVanishesFromPicturesRaysAndCharactersAtOnce(t *testing.T) {
	groups, scene, camera, body := grove(6), facet.NewScene(""), facet.NewCamera(64, 64), facet.NewNode("")
	m, g := harvest.NewManager(groups...), groups[0]
	scene.Root.AddChildren(g.Root, body)
	camera.SetFieldOfView(90)
	camera.SetLocalPosition(40, 1, 5)
	// The tree's front spans rows 24 to 40, and its stump's the last 1.6 of those.
	want := func(above, below color.RGBA, solid bool) {
		t.Helper()
		camera.Clear()
		camera.RenderScene(scene)
		hit, _ := scene.Raycast(vec(40, 1, 5), vec(40, 1, -5), nil)
		target, found := m.Find(hit.Instances, hit.Instance)
		body.SetLocalPosition(40, 0.5, 5)
		stopped := facet.NewCharacterController(body, 2, 0.5).Move(vec(0, 0, -10)).Z > -4
		if p := camera.Image(); p.RGBAAt(32, 30) != above || p.RGBAAt(32, 39) != below || found != solid || stopped != solid || found && target.Index != 4 {
			t.Errorf("the pixels are %v and %v, the ray finds %v, and stopped is %t", p.RGBAAt(32, 30), p.RGBAAt(32, 39), target, stopped)
		}
	}
	green, red := color.RGBA{G: 255, A: 255}, color.RGBA{R: 255, A: 255}
	chop(t, m, g, 0, 2) // Its stump is used again.
	m.Update(30)
	want(green, green, true)
	chop(t, m, g, 4, 2)
	want(color.RGBA{}, red, false)
	m.Update(30)
	want(green, green, true)
}

func TestMarkedChildrenBecomeAGroup(t *testing.T) {
	scene, forest, tree := facet.NewScene(""), facet.NewNode("Forest"), post(facet.Color{})
	stump := facet.NewModel("Stump", facet.NewCubeMesh())
	stump.Properties().Add("harvest_stump").Set(1.0)
	tree.AddChildren(stump)
	tree.Properties().Add("harvest").Set("oak")
	forest.Properties().Add("harvest_respawn").Set(12.0)
	forest.Properties().Add("harvest_hp").Set(4.0)
	forest.Properties().Add("harvest_tools").Set(" axe,stone saw, ")
	forest.SetLocalPosition(0, 0, 7)
	scene.Root.AddChildren(forest)
	for i, drops := range []string{"wood 2 - 4, red apple", "wood 2 - 4, red apple", "wood 3-x"} {
		child := tree.Clone()
		child.SetLocalPosition(float32(i), 0, 0)
		child.SetLocalScale(2, 2, 2)
		child.Properties().Add("harvest_drops").Set(drops)
		forest.AddChildren(child, facet.NewNode("Fern"))
	}
	if _, err := harvest.GroupsIn(scene.Root); err == nil || !strings.Contains(err.Error(), `node "post": harvest_drops: "wood 3-x"`) || len(forest.Children()) != 6 {
		t.Fatalf("got %v", err)
	}
	forest.Children()[4].Properties().Get("harvest_drops").Set("wood 3")
	groups, err := harvest.GroupsIn(scene.Root)
	if err != nil || len(groups) != 1 || len(forest.Children()) != 4 {
		t.Fatalf("got %v and %v", groups, err)
	}
	g := groups[0]
	oak := g.Template(0)
	got := fmt.Sprint(g.Len(), g.RespawnTime, oak == g.Template(1), g.Template(2).Drops, g.Transform(1).MultVec(vec(0, 1, 0)), oak.HitPoints, oak.Tools, oak.Drops, oak.Stump.Children())
	if want := `3 12 true [{wood 3 0}] {1 2 7} 4 [axe stone saw] [{wood 2 4} {red apple 1 0}] [Model "Stump"]`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestADropMayBeOfAnyAmount(t *testing.T) {
	groups, awarded := grove(1), 0
	groups[0].Template(0).Drops = []harvest.Drop{{Resource: "sand", Max: math.MaxInt}}
	groups[0].Template(0).HitPoints = 0
	m := harvest.NewManager(groups...)
	m.OnEvent = func(e harvest.Event) {
		if e.Kind == harvest.EventAwarded {
			awarded += e.Amount
		}
	}
	chop(t, m, groups[0], 0, 1)
	if awarded <= 0 {
		t.Errorf("the award is %d", awarded)
	}
}
