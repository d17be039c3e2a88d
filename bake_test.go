package facet_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// bakedAt returns the colour of the first vertex that lies at a point of the mesh.
func bakedAt(m *facet.Model, channel int, p facet.Vector3) facet.Color {
	for i, position := range m.Mesh().VertexPositions {
		if position.Distance(p) < 1e-4 {
			return m.Mesh().VertexColors[channel][i]
		}
	}
	return facet.Color{R: -1}
}

func TestBakedLightIsShadowedByWhatIsDrawn(t *testing.T) {
	floor, sun := facet.NewModel("floor", facet.NewPlaneMesh(5, 5)), facet.NewDirectionalLight("", 1, 0, 0, 0.5)
	floor.SetLocalScale(8, 3, 8)
	sun.LookAt(vec(0, -1, 0), vec(0, 0, 1))
	group, roof := facet.NewRenderGroup(""), facet.NewModel("roof", cube(nil, vec(0, 0, 0)))
	group.AddLevel(roof, 0.5)
	instances := facet.NewInstances("", group)
	instances.Add(facet.NewMatrix4Translate(-4, 2, 0))
	scene := sceneWith(floor, sun, instances, placed(roof.Clone(), 4, 2, 0), facet.NewModel("pane", cube(glass(white, 0.5), vec(0, 1, 0))),
		placed(facet.NewPointLight("", 0, 1, 0, 8), 0, 4, 0), placed(roof.Clone(), 0, 2, 2))
	scene.World.AmbientLight.SetColor(blue)
	scene.World.AmbientLight.SetEnergy(0.25)
	floor.BakeLighting(1)
	const aside = 8.0 / 32 / math.Sqrt2
	for p, want := range map[facet.Vector3]facet.Vector3{
		vec(0, 0, 0): vec(0.5, 0.5, 0.25), vec(0.5, 0, 0): vec(0, aside, 0.25), vec(-0.5, 0, 0): vec(0, aside, 0.25), vec(0, 0, 0.5): vec(0.5, 0, 0.25),
	} {
		wantVector(t, "the light", bakedAt(floor, 1, p).Linear(), want)
	}
	floor.BakeLighting(1, sun)
	wantVector(t, "the sun alone", bakedAt(floor, 1, vec(0, 0, 0)).Linear(), vec(0.5, 0, 0))
}

func TestAmbientOcclusionDarkensACreaseByHalf(t *testing.T) {
	floor, wall := facet.NewModel("floor", facet.NewPlaneMesh(3, 3)), facet.NewModel("wall", square(nil, 50, -1))
	sceneWith(floor, wall)
	floor.BakeAO(&facet.AOBakeOptions{Color: black, Rays: 400, Distance: 0.9})
	if crease := bakedAt(floor, 0, vec(0, 0, -1)).R; math.Abs(float64(crease)-0.5) > 0.02 || bakedAt(floor, 0, vec(0, 0, 0)) != white {
		t.Errorf("the crease is %v, and the middle %v", crease, bakedAt(floor, 0, vec(0, 0, 0)))
	}
	floor.BakeAO(&facet.AOBakeOptions{TargetChannel: 1, OtherModels: []*facet.Model{}})
	if bakedAt(floor, 1, vec(0, 0, -1)) != white {
		t.Error("a floor occludes itself")
	}
}

func TestALevelOfDetailIsNotShadowedByTheOthers(t *testing.T) {
	fine, coarse := placed(facet.NewModel("fine", facet.NewPlaneMesh(3, 3)), 0, 0.1, 0), facet.NewModel("coarse", facet.NewPlaneMesh(3, 3))
	ground, group := placed(facet.NewModel("ground", facet.NewPlaneMesh(3, 3)), 0, -0.1, 0), facet.NewRenderGroup("")
	group.AddLevel(fine, 0.5)
	group.AddLevel(coarse, 0)
	sceneWith(group, ground, placed(facet.NewPointLight("", 1, 1, 1, 2), 0, 2, 0))
	coarse.BakeLighting(0)
	ground.BakeLighting(0)
	wantVector(t, "the coarse level's light", bakedAt(coarse, 0, vec(0, 0, 0)).Linear(), vec(0.5, 0.5, 0.5))
	wantVector(t, "the light under the group", bakedAt(ground, 0, vec(0, 0, 0)).Linear(), vec(0, 0, 0))
}

func TestAModelThatIsFadedByItsOwnColourBakesNoShadow(t *testing.T) {
	floor, pane := facet.NewModel("floor", facet.NewPlaneMesh(3, 3)), facet.NewModel("pane", cube(nil, vec(0, 1, 0)))
	sceneWith(floor, pane, placed(facet.NewPointLight("", 1, 1, 1, 2), 0, 2, 0))
	want := func(what string, light float32) {
		t.Helper()
		floor.BakeLighting(0)
		wantNumber(t, what, bakedAt(floor, 0, vec(0, 0, 0)).Linear().X, light)
	}
	want("the light under a solid pane", 0)
	pane.Color.A = 0.5
	want("the light under a tinted one", 0.5)
	pane.Color.A = 1
	pane.Override(nil).SetColor(facet.NewColor(1, 1, 1, 0.5))
	want("the light under an overridden one", 0.5)
}

func TestWhatLiesBeyondAPointLightCastsNoShadow(t *testing.T) {
	floor := facet.NewModel("floor", facet.NewPlaneMesh(3, 3))
	sceneWith(floor, placed(facet.NewPointLight("", 1, 1, 1, 2), 0, 2, 0), facet.NewModel("ceiling", cube(nil, vec(0, 5, 0))))
	floor.BakeLighting(0)
	wantVector(t, "an energy of 2 at a distance of 2", bakedAt(floor, 0, vec(0, 0, 0)).Linear(), vec(0.5, 0.5, 0.5))
}

func TestGlassStopsBakedLightOnlyWhereItIsShadeless(t *testing.T) {
	seeThrough := facet.NewMaterial("glass")
	seeThrough.Transmission = 1
	floor, pane := facet.NewModel("floor", facet.NewPlaneMesh(3, 3)), facet.NewModel("pane", cube(seeThrough, vec(0, 1, 0)))
	sceneWith(floor, pane, placed(facet.NewPointLight("", 1, 1, 1, 2), 0, 2, 0))
	for shadeless, want := range map[bool]float32{false: 0.5, true: 0} {
		pane.Shadeless = shadeless
		floor.BakeLighting(0)
		wantNumber(t, "the light under the pane", bakedAt(floor, 0, vec(0, 0, 0)).Linear().X, want)
	}
}
