package character

import "testing"

func TestClipFollowsAPlaneThenACreaseAndStopsInACorner(t *testing.T) {
	var planes clipPlanes
	steps := []struct{ normal, move, want Vec }{
		{Vec{Y: 1}, Vec{X: -1, Y: -2, Z: -3}, Vec{X: -1, Z: -3}},
		{Vec{X: 1}, Vec{X: -1, Y: -2, Z: -3}, Vec{Z: -3}},
		{Vec{Z: 1}, Vec{X: -1, Y: -2, Z: -3}, Vec{}},
	}
	for i, step := range steps {
		got := planes.clip(step.normal, step.move)
		if got.Sub(step.want).Length() > 1e-12 {
			t.Errorf("after %d planes: got %v, want %v", i+1, got, step.want)
		}
	}
}
