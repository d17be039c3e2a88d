package facet_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

var levelFile = flag.String("level", "", "a glTF `file` for BenchmarkTenTimesAsManyRooms, with a camera indoors, in place of its own rooms")

// rooms returns 4×4 rooms, each with a doorway in two walls, twenty props and a lamp, and a camera in one of them.
func rooms() *facet.Scene {
	scene, r := facet.NewScene("rooms"), rand.New(rand.NewPCG(1, 1))
	stone, ball := cube(matte(0.6), facet.Vector3{}), facet.NewIcosphereMesh(2)
	for i := range 16 {
		centre := vec(float32(i%4*8), 0, float32(i/4*8))
		add := func(mesh *facet.Mesh, at, size facet.Vector3) {
			model := facet.NewModel("", mesh)
			model.SetLocalPositionVec(centre.Add(at))
			model.SetLocalScaleVec(size)
			scene.Root.AddChildren(model)
		}
		shift := float32(2*((i+i/4)%2) - 1) // No two doorways are in line.
		add(stone, vec(0, -2, 0), vec(8, 0.2, 8))
		add(stone, vec(0, 2, 0), vec(8, 0.2, 8))
		add(stone, vec(-4, 0, shift), vec(0.4, 4, 6))
		add(stone, vec(shift, 0, -4), vec(6, 4, 0.4))
		for range 20 {
			add(ball, vec(6*r.Float32()-3, -1.6, 6*r.Float32()-3), vec(0.3, 0.3, 0.3))
		}
		lamp := facet.NewPointLight("", 1, 0.8, 0.6, 4)
		lamp.SetRange(7)
		lamp.SetLocalPositionVec(centre.Add(up))
		scene.Root.AddChildren(lamp)
	}
	camera := facet.NewCamera(1, 1)
	camera.SetLocalPosition(8, 0, 8)
	scene.Root.AddChildren(camera)
	scene.World.PBR = true
	return scene
}

func benchmarkLevel(b *testing.B) *facet.Scene {
	if *levelFile == "" {
		return rooms()
	}
	library, err := facet.LoadGLTFFile(*levelFile, &facet.GLTFLoadOptions{PBR: true})
	if err != nil {
		b.Fatal(err)
	}
	return library.ExportedScene
}

// BenchmarkTenTimesAsManyRooms draws a turning view from inside a level, alone and then with nine copies around it, all within
// the camera's reach.
func BenchmarkTenTimesAsManyRooms(b *testing.B) {
	for name, backend := range map[string]facet.Backend{"cpu": facet.BackendCPU, "kage": facet.NewCamera(1, 1).Backend()} {
		drawer := func(copies int) func() time.Duration {
			scene := benchmarkLevel(b)
			camera := scene.Root.SearchTree().ByType(facet.NodeTypeCamera).First().(*facet.Camera)
			camera.SetBackend(backend)
			camera.Resize(960, 540)
			camera.SetFar(300)
			size, level := scene.Root.SearchTree().TightBounds().Size(), scene.Root.Clone()
			for _, cell := range [][2]float32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {2, 0}}[:copies] {
				more := level.Clone()
				more.Move(cell[0]*size.X, 0, cell[1]*size.Z)
				scene.Root.AddChildren(more)
			}
			camera.Prepare(scene, 0)
			return func() time.Duration {
				start := time.Now()
				camera.Rotate(0, 1, 0, 0.2)
				camera.Clear()
				camera.RenderScene(scene)
				camera.Image()
				return time.Since(start)
			}
		}
		b.Run(name, func(b *testing.B) { ratio(b, drawer(0), drawer(9)) })
	}
}
