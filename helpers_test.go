package facet_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gametest"
)

func TestMain(m *testing.M) { gametest.Main(m) }

var (
	vec = facet.NewVector3
	up  = vec(0, 1, 0)

	red   = facet.NewColor(1, 0, 0, 1)
	green = facet.NewColor(0, 1, 0, 1)
	blue  = facet.NewColor(0, 0, 1, 1)
	white = facet.NewColor(1, 1, 1, 1)
	black = facet.NewColor(0, 0, 0, 1)
	empty = facet.Color{}
)

// grey returns the colour of so much white light.
func grey(linear float32) facet.Color { return facet.NewColorFromLinear(linear, linear, linear, 1) }

// A studio is a scene and the camera of the picture tests: 64×64, at the origin, with a field of
// view of 90°. So (x, y, z) lands at column 32 + 32x/−z and row 32 − 32y/−z.
type studio struct {
	*testing.T
	scene  *facet.Scene
	camera *facet.Camera
}

// onEachBackend runs a picture test on every back end that the build has.
func onEachBackend(t *testing.T, test func(s *studio)) {
	for name, backend := range map[string]facet.Backend{"kage": facet.BackendKage, "cpu": facet.BackendCPU} {
		camera := facet.NewCamera(64, 64)
		if backend == facet.BackendCPU || backend == camera.Backend() {
			camera.SetBackend(backend)
			camera.SetFieldOfView(90)
			t.Run(name, func(t *testing.T) { test(&studio{t, facet.NewScene("test"), camera}) })
		}
	}
}

// add puts a mesh in the scene.
func (s *studio) add(mesh *facet.Mesh) *facet.Model {
	model := facet.NewModel(mesh.Name, mesh)
	s.scene.Root.AddChildren(model)
	return model
}

// only replaces the scene with one that holds these meshes.
func (s *studio) only(meshes ...*facet.Mesh) {
	s.scene = facet.NewScene("test")
	for _, mesh := range meshes {
		s.add(mesh)
	}
}

// shoot renders the scene over a transparent background.
func (s *studio) shoot() picture {
	s.camera.Clear()
	s.camera.RenderScene(s.scene)
	return s.picture()
}

func (s *studio) picture() picture {
	img := *s.camera.Image()
	img.Pix = bytes.Clone(img.Pix)
	return picture{&img, s.T}
}

type picture struct {
	*image.RGBA
	t *testing.T
}

// has reports whether a pixel is within 1/255 of a colour.
func (p picture) has(x, y int, want color.Color) bool {
	r, g, b, a := want.RGBA()
	near := func(got uint8, want uint32) bool { return math.Abs(float64(got)-math.Round(float64(want)/257)) <= 1 }
	got := p.RGBAAt(x, y)
	return near(got.R, r) && near(got.G, g) && near(got.B, b) && near(got.A, a)
}

func (p picture) want(x, y int, want color.Color) picture {
	p.t.Helper()
	return p.wantArea(image.Rect(x, y, x+1, y+1), want)
}

func (p picture) wantArea(area image.Rectangle, want color.Color) picture {
	p.t.Helper()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if !p.has(x, y, want) {
				p.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, p.RGBAAt(x, y), color.RGBAModel.Convert(want))
				return p
			}
		}
	}
	return p
}

// wantOnly checks that area has one colour and the rest of the picture another.
func (p picture) wantOnly(area image.Rectangle, inside, outside color.Color) {
	p.t.Helper()
	w, h := p.Rect.Dx(), p.Rect.Dy()
	p.wantArea(area, inside).
		wantArea(image.Rect(0, 0, w, area.Min.Y), outside).wantArea(image.Rect(0, area.Max.Y, w, h), outside).
		wantArea(image.Rect(0, 0, area.Min.X, h), outside).wantArea(image.Rect(area.Max.X, 0, w, h), outside)
}

func (p picture) wantSame(other picture) {
	p.t.Helper()
	if !bytes.Equal(p.Pix, other.Pix) {
		p.t.Error("the two pictures differ")
	}
}

// flat returns an unlit material.
func flat(c facet.Color) *facet.Material {
	m := facet.NewMaterial("flat")
	m.Color, m.Shadeless = c, true
	return m
}

// glass returns an unlit transparent material.
func glass(c facet.Color, alpha float32) *facet.Material {
	m := flat(c)
	m.Color.A, m.TransparencyMode = alpha, facet.TransparencyModeTransparent
	return m
}

// textured returns an unlit material whose texture has rows of that width, from the top.
func textured(width int, texels ...color.Color) *facet.Material {
	m := flat(white)
	m.Texture = facet.NewTexture(imageOf(width, texels...))
	return m
}

func imageOf(width int, texels ...color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, len(texels)/width))
	for i, texel := range texels {
		img.Set(i%width, i/width, texel)
	}
	return img
}

// polygons returns a mesh of one part, of triangles or quads. A quad's corners go anticlockwise from
// the bottom left of the texture.
func polygons(m *facet.Material, sides int, corners ...facet.Vector3) *facet.Mesh {
	mesh, uvs := facet.NewMesh("mesh"), [4][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	var indices []int
	for i, p := range corners {
		mesh.AddVertices(facet.NewVertex(p.X, p.Y, p.Z, uvs[i%sides][0], uvs[i%sides][1]))
		if i%sides >= 2 {
			indices = append(indices, i-i%sides, i-1, i)
		}
	}
	mesh.AddMeshPart(m, indices...)
	return mesh
}

func squareCorners(half, z float32) []facet.Vector3 {
	return []facet.Vector3{vec(-half, -half, z), vec(half, -half, z), vec(half, half, z), vec(-half, half, z)}
}

// square faces the camera, centred on the Z axis.
func square(m *facet.Material, half, z float32) *facet.Mesh {
	return polygons(m, 4, squareCorners(half, z)...)
}

// cube has a side of 1.
func cube(m *facet.Material, centre facet.Vector3) *facet.Mesh {
	var corners []facet.Vector3
	for _, side := range []facet.Vector3{vec(1, 0, 0), vec(-1, 0, 0), up, vec(0, -1, 0), vec(0, 0, 1), vec(0, 0, -1)} {
		for _, p := range squareCorners(0.5, 0.5) {
			corners = append(corners, facet.NewLookAtMatrix(facet.Vector3{}, side, up).MultVec(p).Add(centre))
		}
	}
	return polygons(m, 4, corners...)
}

func wantVector(t *testing.T, what string, got, want facet.Vector3) {
	t.Helper()
	if !(got.Distance(want) <= 0.001) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantNumber(t *testing.T, what string, got, want float32) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= 0.001) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantPanic(t *testing.T, text string, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "facet: ") || !strings.Contains(got, text) {
			t.Errorf("got the panic %q, want one from facet about %q", got, text)
		}
	}()
	call()
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one about %q", err, part)
		}
	}
}
