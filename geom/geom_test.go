package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet/geom"
)

var vec = geom.NewVector3

func wantVector(t *testing.T, what string, got, want geom.Vector3) {
	t.Helper()
	if !(got.Distance(want) <= 1e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTransformsApplyFromLeftToRight(t *testing.T) {
	turn, move := geom.NewMatrix4Rotate(0, 1, 0, math.Pi/2), geom.NewMatrix4Translate(5, 0, 0)
	wantVector(t, "turn, then move", turn.Mult(move).MultVec(vec(1, 0, 0)), vec(5, 0, -1))
	wantVector(t, "move, then turn", move.Mult(turn).MultVec(vec(1, 0, 0)), vec(0, 0, -6))
	aboutY, aboutX := geom.NewQuaternionFromAxisAngle(vec(0, 1, 0), math.Pi/2), geom.NewQuaternionFromAxisAngle(vec(1, 0, 0), math.Pi/2)
	wantVector(t, "about Y, then X", aboutY.Mult(aboutX).RotateVec(vec(1, 0, 0)), vec(0, 1, 0))
}

func TestDecomposeAndInvertUndoAnyTransform(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	number := func() float32 { return (0.3 + 3*r.Float32()) * float32(1-2*r.IntN(2)) }
	for i := range 2000 {
		scale, p := [3]float32{number(), number(), number()}, vec(number(), number(), number())
		for axis := range scale {
			if i%16>>axis&1 == 1 && i%16 < 8 {
				scale[axis] = 0
			}
		}
		m := geom.NewMatrix4Scale(scale[0], scale[1], scale[2]).Mult(geom.NewMatrix4Rotate(number(), number(), number(), number())).Mult(geom.NewMatrix4Translate(1, 2, 3))
		position, s, rotation := m.Decompose()
		wantVector(t, "the recomposed point", rotation.MultVec(p.Mult(s)).Add(position), m.MultVec(p))
		if i%16 >= 8 {
			wantVector(t, "the point brought back", m.Inverted().MultVec(m.MultVec(p)), p)
		}
	}
}

func TestSlerpKeepsAnEvenPaceTheShortWay(t *testing.T) {
	from, to := geom.Quaternion{W: 1}, geom.Quaternion{Z: -math.Sqrt2 / 2, W: -math.Sqrt2 / 2}
	wantVector(t, "a third of a quarter turn", from.Slerp(to, 1.0/3).RotateVec(vec(1, 0, 0)), vec(0.8660, 0.5, 0))
	wantVector(t, "between equals", to.Slerp(to, 0.5).RotateVec(vec(1, 0, 0)), vec(0, 1, 0))
}

func TestWhatHasNoAnswerGivesNoNaN(t *testing.T) {
	nan := float32(math.NaN())
	if got := vec(nan, 0, 0).Unit().Add(geom.Vector3{}.Unit()); !got.IsZero() {
		t.Errorf("unit vectors of NaN and zero add up to %v", got)
	}
	for _, m := range []geom.Matrix4{geom.NewMatrix4Scale(1, 0, 1).Inverted(), geom.NewMatrix4Rotate(0, 0, 0, 1), geom.Quaternion{}.Unit().ToMatrix4()} {
		if m != geom.NewMatrix4() {
			t.Errorf("got %v, want the identity", m)
		}
	}
	if box := geom.EmptyBox().Include(vec(1, 2, 3)).Include(vec(nan, 5, 0)); box != (geom.Box{Min: vec(1, 2, 0), Max: vec(1, 5, 3)}) {
		t.Errorf("the box is %v", box)
	}
}
