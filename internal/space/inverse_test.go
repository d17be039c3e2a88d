package space

import "testing"

func TestOnlyAFlatTransformHasNoInverse(t *testing.T) {
	near, flat := Identity(), Identity()
	near.X.X, near.Y.Y = 1-0x1p-24, 1-0x1p-24 // Its inverse rounds to the identity.
	flat.Y.Y = 0
	for a, want := range map[Affine]bool{Identity(): true, near: true, flat: false, {}: false} {
		if _, ok := a.Inverse(); ok != want {
			t.Errorf("%v has an inverse: %v, want %v", a, ok, want)
		}
	}
}
