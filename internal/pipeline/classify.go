package pipeline

import (
	"math"

	"github.com/facet3d/facet/internal/simd"
)

// A point is a screen position, shifted so that pixel centres are whole numbers.
type point struct{ x, y float32 }

// winding is positive if the points go anticlockwise on the screen. Its sign is exact.
func winding(a, b, c point) float64 {
	return float64(b.y-a.y)*float64(c.x-a.x) - float64(b.x-a.x)*float64(c.y-a.y)
}

// mayCover reports whether a triangle with some area may hold a pixel centre. The answer is exact
// for one that spans at most two columns and two rows, but for centres on its edges.
func (s *screen) mayCover(a, b, c point) bool {
	left, right := centresBetween(a.x, b.x, c.x)
	top, bottom := centresBetween(a.y, b.y, c.y)
	if max(left, 0) > min(right, s.lastX) || max(top, 0) > min(bottom, s.lastY) {
		return false
	}
	if right-left > 1 || bottom-top > 1 {
		return true
	}
	for _, p := range [4]point{{left, top}, {left + 1, top}, {left, top + 1}, {left + 1, top + 1}} {
		ab := winding(a, b, p)
		bc := winding(b, c, p)
		ca := winding(c, a, p)
		if ab >= 0 && bc >= 0 && ca >= 0 || ab <= 0 && bc <= 0 && ca <= 0 {
			return true
		}
	}
	return false
}

func centresBetween(a, b, c float32) (first, last float32) {
	return float32(math.Ceil(float64(simd.AtMost(simd.AtMost(a, b), c)))), float32(math.Floor(float64(simd.AtLeast(simd.AtLeast(a, b), c))))
}

// classifyGo fills the three triangle sets. It sorts by winding, for back-face culling, and does
// small-primitive culling of triangles that cover no pixel centre.
func classifyGo(w *vertexScratch, triangles []triangleBlock) {
	for i := range triangles {
		t := &triangles[i]
		var front, back, toClip uint8
		for lane := range lanes {
			a := w.points[t.a[lane]]
			b := w.points[t.b[lane]]
			c := w.points[t.c[lane]]
			switch area := winding(a, b, c); {
			case math.IsNaN(area):
				toClip |= 1 << lane
			case area == 0 || !w.screen.mayCover(a, b, c):
			case area > 0:
				front |= 1 << lane
			default:
				back |= 1 << lane
			}
		}
		w.front[i] = front
		w.back[i] = back
		w.toClip[i] = toClip
	}
}
