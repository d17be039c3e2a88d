package lod

import "testing"

func TestALevelHoldsWithinATenthOfItsThreshold(t *testing.T) {
	minSizes := []float32{0.5, 0.1}
	var h History[string]
	for i, step := range []struct {
		size float32
		want int
	}{{0.48, 1}, {0.52, 1}, {0.56, 0}, {0.52, 0}, {0.48, 0}, {0.44, 1}, {0.105, 1}, {0.095, 1}, {0.08, 2}, {0.095, 2}, {0.105, 2}, {0.9, 0}} {
		h.NextPicture()
		// An object has a history only while it is close to a threshold, so it comes by way of one.
		if got := h.Choose("tree", minSizes, step.size); got != step.want {
			t.Errorf("step %d: size %v gives level %d, want %d", i, step.size, got, step.want)
		}
	}
}

func TestAnObjectOutOfViewIsForgotten(t *testing.T) {
	minSizes := []float32{0.5}
	var h History[int]
	h.Choose(1, minSizes, 0.48)
	h.NextPicture()
	if got := h.Choose(2, minSizes, 0.52); got != 0 {
		t.Errorf("another object has level %d, want 0", got)
	}
	h.NextPicture()
	if got := h.Choose(1, minSizes, 0.52); got != 0 {
		t.Errorf("after a picture without it the object has level %d, want 0", got)
	}
}
