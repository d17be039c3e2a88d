//go:build !headless

package kage

import "github.com/facet3d/facet/internal/pipeline"

// lightKinds is a set of the kinds of direct light. A physically based variant leaves out the code and the uniforms of
// those that its target has never drawn. The set only grows, so lights that come and go compile nothing again.
type lightKinds uint8

const (
	punctualLights lightKinds = 1 << iota // Suns included.
	boxLights
	shadowedLights

	allLights = punctualLights | boxLights | shadowedLights
)

func lightKindsOf(frame *pipeline.Frame) (kinds lightKinds) {
	kinds.add(&frame.Lights)
	for i := range frame.Groups {
		kinds.add(&frame.Groups[i])
	}
	return kinds
}

func (k *lightKinds) add(l *pipeline.Lights) {
	addPunctual := func(shadow int32) {
		*k |= punctualLights
		if shadow != 0 {
			*k |= shadowedLights
		}
	}
	for i := range l.Suns {
		addPunctual(l.Suns[i].Shadow)
	}
	for i := range l.Punctual {
		addPunctual(l.Punctual[i].Shadow)
	}
	if len(l.Boxes) > 0 {
		*k |= boxLights
	}
}
