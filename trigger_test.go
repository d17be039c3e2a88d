package facet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func newTrigger() *facet.BoundingOBB {
	trigger := facet.NewBoundingOBB("zone", 2, 2, 2)
	trigger.SetTrigger(true)
	return trigger
}

// wantTriggerEvents takes them as "+name" for what has entered, and "-name" for what has left.
func wantTriggerEvents(t *testing.T, scene *facet.Scene, want string) {
	t.Helper()
	var got []string
	for _, e := range scene.AppendTriggerEvents(nil) {
		text := map[bool]string{true: "+", false: "-"}[e.Entered] + e.Object.Name()
		if e.Instances != nil {
			text += fmt.Sprint(e.Instance)
		}
		got = append(got, text)
		wantEqual(t, "the trigger", e.Trigger.Name(), "zone")
	}
	wantEqual(t, "the events", strings.Join(got, " "), want)
}

func TestATriggerReportsWhatEntersAndLeaves(t *testing.T) {
	zone, ball := newTrigger(), placed(facet.NewBoundingSphere("ball", 0.5), 5, 0, 0)
	rocks := facet.NewInstances("", facet.NewBoundingSphere("rock", 0.5))
	rocks.Add(facet.NewMatrix4Translate(9, 0, 0))
	scene := sceneWith(zone, ball, rocks)
	for _, step := range []struct {
		change func()
		events string
	}{
		{func() {}, ""},
		{func() { ball.SetLocalPosition(1.4, 0, 0) }, "+ball"},
		{func() { ball.SetLocalPosition(0, 0, 0) }, ""},
		{func() { wantTriggerEvents(t, scene.Clone(), "+ball") }, ""},
		{func() { zone.SetLocalPosition(0, 1.6, 0) }, "-ball"},
		{func() { zone.SetLocalPosition(0, 0, 0) }, "+ball"},
		{func() { ball.SetCollisionMask(2) }, "-ball"},
		{func() { zone.SetCollisionMask(3) }, "+ball"},
		{ball.Unparent, "-ball"},
		{func() { scene.Root.AddChildren(ball) }, "+ball"},
		{zone.Unparent, "-ball"},
		{func() { scene.Root.AddChildren(zone) }, "+ball"},
		{func() { zone.SetTrigger(false) }, "-ball"},
		{func() { zone.SetTrigger(true) }, "+ball"},
		{func() { ball.SetTrigger(true) }, "-ball"},
		{func() { rocks.Add(facet.NewMatrix4()) }, "+rock1"},
		{func() { rocks.SetInstanceVisible(1, false) }, "-rock1"},
	} {
		step.change()
		wantTriggerEvents(t, scene, step.events)
	}
}

func TestManyTriggersAllocateNothingWhenSteady(t *testing.T) {
	scene := sceneWith(octahedron())
	for range 20 {
		scene.Root.AddChildren(newTrigger())
	}
	events := scene.AppendTriggerEvents(nil)
	wantEqual(t, "the events", len(events), 20)
	wantEqual(t, "the allocations", testing.AllocsPerRun(5, func() { events = scene.AppendTriggerEvents(events[:0]) }), 0)
}

func TestQueriesAndCharactersPassThroughTriggers(t *testing.T) {
	player := placed(facet.NewNode(""), -5, -0.5, 0)
	scene := sceneWith(newTrigger(), player)
	box := facet.Box{Min: vec(0, 0, 0), Max: vec(3, 3, 3)}
	for want, options := range []*facet.QueryOptions{nil, {Triggers: true}} {
		wantEqual(t, "the ray's hits", len(scene.AppendRayHits(nil, vec(5, 0, 0), vec(0, 0, 0), options)), want)
		wantEqual(t, "the sweep's hits", len(scene.AppendSweepHits(nil, vec(5, 0, 0), vec(0, 0, 0), 1, 0.5, options)), want)
		wantEqual(t, "the overlaps", len(scene.AppendBoxOverlaps(nil, box, options)), want)
		wantEqual(t, "those near", len(scene.AppendCollidersNear(nil, box, options)), want)
	}
	facet.NewCharacterController(player, 1.8, 0.3).Move(vec(10, 0, 0))
	wantVector(t, "the character", player.WorldPosition(), vec(5, -0.5, 0))
}

func TestCollidersNearABoxComeWithTheirTransforms(t *testing.T) {
	rocks := placed(facet.NewInstances("", octahedron()), 0, 3, 0)
	rocks.Add(facet.NewMatrix4Translate(-50, 0, 0))
	rocks.Add(facet.NewMatrix4Translate(50, 0, 0))
	scene, box := sceneWith(rocks, octahedron()), facet.Box{Min: vec(49, 0, 0), Max: vec(51, 3, 1)}
	near := scene.AppendCollidersNear(nil, box, nil)
	if len(near) != 1 || near[0].Instances != rocks || near[0].Instance != 1 || near[0].Transform != facet.NewMatrix4Translate(50, 3, 0) {
		t.Errorf("found %v, want the second instance", near)
	}
	wantEqual(t, "those not ignored", len(scene.AppendCollidersNear(nil, box, &facet.QueryOptions{Ignore: rocks})), 0)
}

func TestAColliderWatcherReportsEachChange(t *testing.T) {
	ball, rock, parent := facet.NewBoundingSphere("ball", 1), facet.NewBoundingSphere("", 1), facet.NewNode("")
	parent.AddChildren(ball)
	rocks := facet.NewInstances("rocks", rock)
	rocks.Add(facet.NewMatrix4())
	scene := sceneWith(parent, rocks, facet.NewInstances("grass", facet.NewNode("")))
	watcher := facet.NewColliderWatcher(scene)
	wantChanged := func(what, want string) {
		t.Helper()
		var names []string
		watcher.Update(func(n facet.INode) { names = append(names, n.Name()) })
		slices.Sort(names)
		wantEqual(t, "the report of "+what, strings.Join(names, " "), want)
	}
	wantChanged("the start", "ball rocks")
	for i, step := range []struct {
		change func()
		names  string
	}{
		{func() {}, ""},
		{func() { parent.Move(1, 0, 0); ball.Move(1, 0, 0) }, "ball"},
		{func() { ball.SetRadius(ball.Radius() + 1) }, "ball"},
		{func() { ball.SetCollisionMask(ball.CollisionMask() + 1) }, "ball"},
		{func() { ball.SetTrigger(!ball.IsTrigger()) }, "ball"},
		{func() { rocks.Move(1, 0, 0) }, "rocks"},
		{func() { rocks.Add(facet.NewMatrix4()) }, "rocks"},
		{func() {
			rocks.SetInstanceTransform(0, rocks.InstanceTransform(0).Mult(facet.NewMatrix4Translate(1, 0, 0)))
		}, "rocks"},
		{func() { rocks.SetInstanceVisible(0, !rocks.InstanceVisible(0)) }, "rocks"},
		{func() { rocks.Template().Move(1, 0, 0) }, "rocks"},
		{func() { rocks.Remove(0) }, "rocks"},
	} {
		for again := range 3 { // With no query in between, which would bring the indices up to date.
			step.change()
			wantChanged(fmt.Sprint("step ", i, ".", again), step.names)
		}
		wantChanged(fmt.Sprint("the rest after step ", i), "")
	}
	ball.Unparent()
	parent.AddChildren(octahedron()) // It takes the ball's slot.
	wantChanged("a swap", "ball octahedron")
}
