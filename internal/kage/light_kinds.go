//go:build !headless

package kage

import "github.com/facet3d/facet/internal/pipeline"

// lightKinds is a set of the kinds of direct light. A physically based variant leaves out the code and the uniforms of
// those that its target has never drawn. The set only grows, so lights that come and go compile nothing again.
type lightKinds uint8

const (
	suns lightKinds = 1 << iota
	sunShadows
	punctualLights
	spotLights
	punctualShadows
	boxLights

	allLights = 2*boxLights - 1
)

func lightKindsOf(frame *pipeline.Frame) (kinds lightKinds) {
	kinds.add(&frame.Lights)
	for i := range frame.Groups {
		kinds.add(&frame.Groups[i])
	}
	return kinds
}

func (k *lightKinds) add(l *pipeline.Lights) {
	add := func(kind lightKinds, present bool) {
		if present {
			*k |= kind
		}
	}
	add(suns, len(l.Suns) > 0)
	add(punctualLights, len(l.Punctual) > 0)
	add(boxLights, len(l.Boxes) > 0)
	for i := range l.Suns {
		add(sunShadows, l.Suns[i].Shadow != 0)
	}
	for i := range l.Punctual {
		add(spotLights, l.Punctual[i].ConeOffset != 0)
		add(punctualShadows, l.Punctual[i].Shadow != 0)
	}
}
