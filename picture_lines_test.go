package facet_test

import (
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/pipeline"
)

// linesOrPoints returns a mesh of one part of segments or points, whose U runs from 0 to 1 along each segment.
func linesOrPoints(m *facet.Material, topology facet.Topology, positions ...facet.Vector3) *facet.Mesh {
	mesh := facet.NewMesh("linesOrPoints")
	var indices []int
	for i, p := range positions {
		mesh.AddVertices(facet.NewVertex(p.X, p.Y, p.Z, float32(i%2), 0.5))
		indices = append(indices, i)
	}
	if topology == facet.TopologyLines {
		mesh.AddLines(m, indices...)
	} else {
		mesh.AddPoints(m, indices...)
	}
	return mesh
}

func segments(m *facet.Material, ends ...facet.Vector3) *facet.Mesh {
	return linesOrPoints(m, facet.TopologyLines, ends...)
}

func dots(m *facet.Material, positions ...facet.Vector3) *facet.Mesh {
	return linesOrPoints(m, facet.TopologyPoints, positions...)
}

// behind returns the position at some distance that the studio's camera shows at (x, y), in pixels.
func (s *studio) behind(x, y, distance float32) facet.Vector3 {
	k := distance / 32
	if !s.camera.Perspective() {
		k = s.camera.OrthoScale() / 64
	}
	return vec((x-32)*k, (32-y)*k, -distance)
}

func inEachProjection(t *testing.T, test func(s *studio)) {
	t.Run("perspective", func(t *testing.T) { onEachBackend(t, test) })
	t.Run("orthographic", func(t *testing.T) {
		onEachBackend(t, func(s *studio) {
			s.camera.SetPerspective(false)
			s.camera.SetOrthoScale(8)
			test(s)
		})
	})
}

func TestLinesAndPointsAreMeasuredInPixels(t *testing.T) {
	inEachProjection(t, func(s *studio) {
		m := flat(red)
		s.only(segments(m, s.behind(10.5, 20.5, 2), s.behind(40.5, 20.5, 50)))
		for _, width := range []float32{1, 0, -3, float32(math.NaN())} {
			m.LineWidth = width
			s.shoot().wantOnly(image.Rect(10, 20, 41, 21), red, empty)
		}
		m.LineWidth = 5
		s.shoot().wantOnly(image.Rect(8, 18, 43, 23), red, empty)

		s.only(dots(m, s.behind(32, 32, 9)))
		s.shoot().wantOnly(image.Rect(32, 32, 33, 33), red, empty)
		m.PointSize = 6
		s.shoot().wantOnly(image.Rect(29, 29, 35, 35), red, empty)
		m.PointSize = float32(math.Inf(1))
		s.shoot().wantArea(image.Rect(0, 0, 64, 64), red)
	})
}

func TestAThinLineTakesOnePixelAStepAtAnyAngle(t *testing.T) {
	inEachProjection(t, func(s *studio) {
		r := rand.New(rand.NewPCG(3, 4))
		for degrees := 0; degrees < 360; degrees += 5 {
			sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
			dx, dy, x, y := float32(25*cos), float32(25*sin), 32+r.Float32(), 32+r.Float32()
			s.only(segments(flat(red), s.behind(x-dx, y-dy, 1), s.behind(x+dx, y+dy, 7)))
			p := s.shoot()
			has := func(step, side int) bool { return p.has(step, side, red) }
			if math.Abs(sin) > math.Abs(cos) {
				dx, dy, x, y, has = dy, dx, y, x, func(step, side int) bool { return p.has(side, step, red) }
			}
			for step := 16; step < 49; step++ {
				ideal, count := y+(float32(step)+0.5-x)*dy/dx, 0
				for side := range 64 {
					if has(step, side) {
						count++
						if miss := math.Abs(float64(side) + 0.5 - float64(ideal)); miss > 0.5+4/float64(pipeline.GPUSubpixels(runtime.GOOS, runtime.GOARCH, pipeline.OpenGL)) {
							s.Fatalf("at %d° step %d is %v pixels off the line", degrees, step, miss)
						}
					}
				}
				if count == 0 || count > 1 && degrees%90 != 45 { // A diagonal may step either way.
					s.Fatalf("at %d° step %d has %d pixels", degrees, step, count)
				}
			}
		}
	})
}

func TestAWideLineIsAsWideAtAnyAngle(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := flat(red)
		m.LineWidth = 10
		s.add(segments(m, s.behind(12, 12, 3), s.behind(52, 52, 3)))
		// A centre k columns from the diagonal is k/√2 from it: 4.95 for 7, and 5.66 for 8.
		s.shoot().wantArea(image.Rect(25, 32, 40, 33), red).want(24, 32, empty).want(40, 32, empty)
	})
}

func TestALoopOfLinesHasNoHoles(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		r := rand.New(rand.NewPCG(5, 6))
		for sides := 4; sides < 60; sides++ {
			turn := r.Float64()
			var ends []facet.Vector3
			for i := range 2 * sides {
				sin, cos := math.Sincos(turn + 2*math.Pi*float64((i+1)/2)/float64(sides))
				ends = append(ends, s.behind(32+float32(25*cos), 32+float32(25*sin), 3))
			}
			s.only(segments(flat(red), ends...))
			if s.shoot().leaks(32, 32) {
				s.Fatalf("paint poured into a loop of %d sides runs out", sides)
			}
		}
	})
}

// leaks floods the empty pixels from (x, y), and reports whether that reaches the picture's edge.
func (p picture) leaks(x, y int) bool {
	if !image.Pt(x, y).In(p.Rect) {
		return true
	}
	if !p.has(x, y, empty) {
		return false
	}
	p.Set(x, y, white)
	return p.leaks(x-1, y) || p.leaks(x+1, y) || p.leaks(x, y-1) || p.leaks(x, y+1)
}

func TestLinesAndPointsAreTestedForDepthAndWriteIt(t *testing.T) {
	inEachProjection(t, func(s *studio) {
		wall := polygons(flat(blue), 4, s.behind(16, 48, 5), s.behind(48, 48, 5), s.behind(48, 16, 5), s.behind(16, 16, 5))
		s.only(
			segments(flat(red), s.behind(0, 20.5, 3), s.behind(64, 20.5, 3), s.behind(0, 30.5, 7), s.behind(64, 30.5, 7)),
			dots(flat(green), s.behind(20.5, 40.5, 3), s.behind(30.5, 40.5, 7)), wall,
		)
		s.shoot().wantArea(image.Rect(0, 20, 64, 21), red).
			wantArea(image.Rect(0, 30, 16, 31), red).wantArea(image.Rect(16, 30, 48, 31), blue).
			want(20, 40, green).want(30, 40, blue)
	})
}

func TestALineOnASurfaceShowsWhole(t *testing.T) {
	inEachProjection(t, func(s *studio) {
		floor := polygons(flat(blue), 4, vec(-9, -2, -1), vec(9, -2, -1), vec(9, 1, -7), vec(-9, 1, -7))
		for z := float32(-3); z > -5; z -= 0.17 {
			y := -2.5 - z/2
			s.only(segments(flat(red), vec(-2, y, z), vec(2, y+0.2, z-0.4)))
			alone := s.shoot()
			s.add(floor)
			together := s.shoot()
			for i := range 64 * 64 {
				if alone.has(i%64, i/64, red) {
					together.want(i%64, i/64, red)
				}
			}
		}
	})
}

func TestLinesAreClippedToTheView(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// From behind the camera to beyond the far plane, whose cut lands at row 32 + 32/4.
		s.camera.SetFar(4)
		s.only(segments(flat(red), vec(0, -1, 5), vec(0, -1, -50)))
		s.shoot().wantArea(image.Rect(32, 40, 33, 64), red).wantArea(image.Rect(0, 0, 64, 39), empty).
			wantArea(image.Rect(0, 0, 32, 64), empty).wantArea(image.Rect(33, 0, 64, 64), empty)
	})
	inEachProjection(t, func(s *studio) {
		s.camera.SetNear(1)
		s.camera.SetFar(4)
		nan := vec(float32(math.NaN()), 0, -2)
		s.only(
			segments(flat(red), s.behind(-1e6, 9.5, 2), s.behind(1e6, 9.5, 2), vec(0, 0, 1), vec(1, 0, -0.5), vec(0, 0, -2), nan),
			dots(flat(green), vec(0, 0, 2), vec(0, 0, -0.5), vec(0, 0, -5), s.behind(1e6, 9, 2), nan),
		)
		s.shoot().wantOnly(image.Rect(0, 9, 64, 10), red, empty)
	})
}

func TestALongSlantedLineKeepsItsDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetFar(1000)
		s.only(segments(flat(red), vec(-20, -20, 1), vec(-20, -20, -900)), square(flat(blue), 1000, -80))
		// Along the diagonal, the line is 20·32/(32 − x) away: it meets the wall at column 24.
		p := s.shoot()
		for x := range 31 {
			if x < 23 {
				p.want(x, 63-x, red)
			} else if x > 25 {
				p.want(x, 63-x, blue)
			}
		}
	})
}

func TestAWidePointShowsFromJustOutsideThePicture(t *testing.T) {
	inEachProjection(t, func(s *studio) {
		m := flat(red)
		m.PointSize = 10
		mesh := dots(m, s.behind(-2, 32, 3))
		s.add(mesh).SetFrustumCulling(false)
		s.shoot().wantOnly(image.Rect(0, 27, 3, 37), red, empty)
	})
}

func TestLinesTakeVertexColoursAndTexturesInPerspective(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// The middle, (0, 0, −4), lands at column 32, though the ends are at 0 and 42.7.
		s.only(segments(textured(2, red, blue), vec(-2, 0, -2), vec(2, 0, -6)))
		s.shoot().wantArea(image.Rect(0, 32, 31, 33), red).wantArea(image.Rect(33, 32, 42, 33), blue)

		mesh := segments(flat(white), s.behind(0.5, 9.5, 2), s.behind(62.5, 9.5, 2))
		mesh.SelectVertices().SelectIndices(0).SetColor(0, red)
		mesh.SelectVertices().SelectIndices(1).SetColor(0, green)
		s.only(mesh)
		s.shoot().want(31, 9, facet.NewColor(0.5, 0.5, 0, 1))
	})
}

func TestLinesHaveEveryTransparencyMode(t *testing.T) {
	inEachProjection(t, func(s *studio) {
		m := textured(2, facet.NewColor(1, 0, 0, 0.2), red)
		s.only(segments(m, s.behind(0, 9.5, 2), s.behind(64, 9.5, 2)), square(flat(blue), 50, -9))
		left, right := image.Rect(1, 9, 31, 10), image.Rect(33, 9, 63, 10)
		s.shoot().wantArea(left, red).wantArea(right, red)
		m.TransparencyMode = facet.TransparencyModeAlphaClip
		s.shoot().wantArea(left, blue).wantArea(right, red)
		m.TransparencyMode = facet.TransparencyModeTransparent
		s.shoot().wantArea(left, facet.NewColor(0.2, 0, 0.8, 1)).wantArea(right, red)
		m.TransparencyMode, m.Color.A = facet.TransparencyModeAuto, 0.6
		s.shoot().wantArea(left, facet.NewColor(0.6, 0, 0.4, 1))
	})
}

func TestLinesAndPointsAreLitOnlyIfTheyHaveNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// The line shares its vertices with a triangle, whose normals must not become its own.
		mesh := polygons(nil, 3, s.behind(8, 50.5, 2), s.behind(56, 50.5, 2), s.behind(32, 30, 2))
		mesh.AddLines(nil, 0, 1)
		points := dots(nil, s.behind(5.5, 5.5, 2), s.behind(9.5, 5.5, 2), s.behind(13.5, 5.5, 2))
		points.SelectVertices().SelectIndices(1).SetNormal(vec(0, 0, 1))
		points.SelectVertices().SelectIndices(2).SetNormal(vec(0, 0, -1))
		s.only(mesh, points)
		s.scene.Root.AddChildren(facet.NewDirectionalLight("sun", 1, 1, 1, 0.25))
		s.shoot().want(32, 45, grey(0.25)).want(32, 50, white).want(5, 5, white).want(9, 5, grey(0.25)).want(13, 5, black)
	})
}

func TestEveryOneOfManyPointsIsDrawn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		const side = 200
		s.camera.Resize(side, side)
		var positions []facet.Vector3
		for i := range side * side {
			positions = append(positions, vec((float32(i%side)+0.5)/side*2-1, (float32(i/side)+0.5)/side*2-1, -1))
		}
		m := glass(red, 0.6)
		s.add(dots(m, positions...))
		s.shoot().wantArea(image.Rect(0, 0, side, side), m.Color)
		m.TransparencyMode = facet.TransparencyModeOpaque
		s.shoot().wantArea(image.Rect(0, 0, side, side), red)
	})
}

func TestAMaterialChoosesItsUVSetEachFrame(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := textured(2, red, blue)
		// The floor passes behind the camera, and so is clipped.
		floor := polygons(m, 4, vec(-5, -1, 5), vec(5, -1, 5), vec(5, -1, -5), vec(-5, -1, -5))
		meshes := []*facet.Mesh{square(m, 1, -8), dots(m, s.behind(5.5, 5.5, 2)), floor}
		want := func(c facet.Color) { s.Helper(); s.shoot().want(32, 32, c).want(5, 5, c).want(32, 60, c) }
		for _, mesh := range meshes {
			for i := range mesh.VertexUVs {
				mesh.VertexUVs[i].X = 0.25
			}
		}
		s.only(meshes...)
		m.UVSet = 1
		want(red) // There is no second set yet.
		for _, mesh := range meshes {
			for range mesh.VertexUVs {
				mesh.VertexUVs2 = append(mesh.VertexUVs2, facet.Vector2{X: 0.75})
			}
			mesh.UpdateBounds()
		}
		want(blue)
		m.UVSet = 0
		want(red)
	})
}
