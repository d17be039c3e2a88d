package pipeline

import "testing"

func TestADepthOffsetKeepsEveryAttribute(t *testing.T) {
	// The attributes are 1 to 9, divided by the distance.
	at := func(distance float32) Vertex {
		k := 1 / distance
		return Vertex{U: k, V: 2 * k, R: 3 * k, G: 4 * k, B: 5 * k, A: 6 * k, InvDepth: k, Extra: [3]float32{7 * k, 8 * k, 9 * k}}
	}
	s := (&Projection{Near: 1, Far: 10}).screen()
	vertices := []Vertex{at(4)}
	s.applyDepthOffsetAndAffine(vertices, &Surface{DepthOffset: 2})
	if vertices[0] != at(2) {
		t.Errorf("got %+v, want %+v", vertices[0], at(2))
	}
}
