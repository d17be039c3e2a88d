package raster

import "slices"

// Accumulate mixes a fraction of the last call's result into the picture, above it or below. It rounds
// towards the picture, or the faintest trail would stay for ever.
func (t *Target) Accumulate(below bool, fraction float32) {
	t.processed = nil
	t.Image()
	pixels := t.picture.Pix
	kept := int32(fraction*(1<<16) + 0.5)
	if t.history == nil {
		t.history = slices.Clone(pixels)
		kept = 0
	}
	for i := 0; i < len(pixels); i += 4 {
		now := (*[4]uint8)(pixels[i:])
		before := (*[4]uint8)(t.history[i:])
		if *now == *before && !below {
			continue
		}
		uncovered := kept * int32(255-now[3]) / 255
		for k := range now {
			if below {
				now[k] += uint8(int32(before[k]) * uncovered >> 16)
			} else {
				now[k] += uint8((int32(before[k]) - int32(now[k])) * kept / (1 << 16))
			}
		}
		*before = *now
	}
	for y := 0; t.resolved != nil && y < t.resolved.Rect.Dy(); y++ {
		halveRows(t.resolved.Pix[y*t.resolved.Stride:][:t.resolved.Stride], pixels[2*y*t.picture.Stride:], pixels[(2*y+1)*t.picture.Stride:])
	}
}
