package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/keyframe"
)

// playEvents are what a layer's last Update went past. They outlast a change of clip.
type playEvents struct {
	clip     *binding
	legs     []keyframe.Leg
	finished bool
	pending  bool     // The callbacks have yet to hear of them.
	begun    bool     // The layer has played something.
	found    []Marker // Scratch.
}

func (e *playEvents) note(c *playback) {
	e.clip = c.clip
	e.legs = append(e.legs[:0], c.head.Legs...)
	e.pending = true
	e.finished = slices.ContainsFunc(e.legs, func(leg keyframe.Leg) bool { return leg.Finishes })
}

// announce calls the callbacks, for as long as none of them changes what the layer plays.
func (l *AnimationLayer) announce() {
	e := &l.events
	for i := 0; e.pending && i < len(e.legs); i++ {
		clip, leg := e.clip, e.legs[i]
		if l.OnMarkerTouch != nil {
			for _, marker := range e.markersOn(leg) {
				if e.pending && l.OnMarkerTouch != nil {
					l.OnMarkerTouch(marker, clip.Animation)
				}
			}
		}
		if e.pending && leg.Finishes && l.OnFinish != nil {
			l.OnFinish()
		}
	}
}

// markersOn returns the markers that a leg touches, in the order in which it does.
func (e *playEvents) markersOn(leg keyframe.Leg) []Marker {
	e.found = e.found[:0]
	for _, marker := range e.clip.Markers {
		if leg.Touches(e.clip.timeOf(marker)) {
			e.found = append(e.found, marker)
		}
	}
	slices.SortStableFunc(e.found, func(a, b Marker) int { return cmp.Compare(a.Time, b.Time) })
	if leg.To < leg.From {
		slices.Reverse(e.found)
	}
	return e.found
}

func (a *Animation) timeOf(m Marker) float32 { return keyframe.Clamp(m.Time, a.Length) }

// hasMarker reports whether a marker of that name is at a time that passes a test.
func (b *binding) hasMarker(name string, test func(time float32) bool) bool {
	return b != nil && slices.ContainsFunc(b.Markers, func(m Marker) bool { return m.Name == name && test(b.timeOf(m)) })
}

// Finished reports whether the last Update completed a lap of the animation.
func (l *AnimationLayer) Finished() bool { return l.events.finished }

// TouchedMarker reports whether the last Update reached a marker of that name.
func (l *AnimationLayer) TouchedMarker(name string) bool {
	for i := range l.events.legs { // A closure within a closure would allocate, once inlined.
		if l.events.clip.hasMarker(name, l.events.legs[i].Touches) {
			return true
		}
	}
	return false
}

// BeforeMarker reports whether the playhead is earlier than a marker of that name.
func (l *AnimationLayer) BeforeMarker(name string) bool {
	return l.current.clip.hasMarker(name, func(time float32) bool { return l.Playhead < time })
}

// AfterMarker reports whether the playhead is at or later than a marker of that name.
func (l *AnimationLayer) AfterMarker(name string) bool {
	return l.current.clip.hasMarker(name, func(time float32) bool { return l.Playhead >= time })
}
