package anim

import (
	"math"
	"slices"

	"github.com/facet3d/facet/internal/keyframe"
)

// A Playback is a clip that is being played.
type Playback struct {
	Clip    *Binding // Or nil.
	Head    keyframe.Playhead
	Cursors []keyframe.Cursor // By channel.
	Rate    float64           // Multiplies the layer's time, for this clip alone.

	length   *float32 // As in Cue.
	reversed bool     // The layer's time last ran backwards.
	anchors  []anchor // Only under relative motion.
}

// release lets go of the clip, and keeps the memory for the next.
func (p *Playback) release() {
	p.Clip = nil
	p.length = nil
}

func (p Playback) clone() Playback {
	p.Head.Legs = slices.Clone(p.Head.Legs)
	p.Cursors = slices.Clone(p.Cursors)
	p.anchors = slices.Clone(p.anchors)
	return p
}

// A Layer plays one clip at a time, and cross-fades from each to the next.
type Layer struct {
	Weight  float32   // From 0 to 1.
	Mask    []float32 // By slot: a factor on Weight. If it is empty, every factor is 1.
	Current Playback
	Playing bool // Current has a clip, which has not stopped.
	Paused  bool // Time stands still, for the cross-fade too.

	// What the last Advance did. Unlike the playhead's own record, it outlasts a change of clip.
	Legs     []keyframe.Leg
	Finished bool // One of Legs completed a lap.

	fade crossFade
	pose pose // As last evaluated.
	arcs arcs // From the rotations beneath the layer to its own.
}

// Clone returns a copy with memory of its own, and no mask.
func (l *Layer) Clone() Layer {
	clone := *l
	clone.Mask = nil
	clone.Current = l.Current.clone()
	clone.Legs = slices.Clone(l.Legs)
	clone.fade.outgoing = l.fade.outgoing.clone()
	clone.fade.from = l.fade.from.clone()
	clone.fade.arcs = slices.Clone(l.fade.arcs)
	clone.arcs = slices.Clone(l.arcs)
	clone.pose = l.pose.clone()
	return clone
}

// Contributes reports whether the layer has a part in the blend.
func (l *Layer) Contributes() bool { return l.Weight > 0 && (l.Current.Clip != nil || l.fade.active()) }

// Animating reports whether the passing of time changes the layer's pose.
func (l *Layer) Animating() bool { return l.Playing || l.fade.active() && !l.Paused }

// weightAt returns the masked weight that a contributing layer has in a slot.
func (l *Layer) weightAt(slot int) float32 {
	if len(l.Mask) == 0 {
		return min(l.Weight, 1)
	}
	return min(l.Weight, 1) * l.Mask[slot]
}

// A Cue says how to start a clip.
type Cue struct {
	Clip     *Binding // Nil fades the layer out.
	Length   *float32 // The clip's, in seconds, which its owner may change during playback.
	FadeTime float64  // In seconds. Zero or less is a cut.
	Rate     float64  // As in Playback.
	Wrap     keyframe.Wrap
	Reversed bool // The layer's time runs backwards.
	Relative bool // The clip moves its outermost targets from where they are.
}

// A TransformFunc returns the present local transform of the node that a slot belongs to.
type TransformFunc func(slot int32) Transform

// Start cross-fades one of the mixer's layers to a clip, which begins at its end if it is to run
// backwards. Only relative motion calls local.
func (m *Mixer) Start(l *Layer, cue Cue, local TransformFunc) {
	m.restAtAnchors(&l.Current, local)
	m.beginCrossFade(l, cue.FadeTime)

	p := &l.Current
	*p = Playback{
		Clip:     cue.Clip,
		Head:     keyframe.Playhead{Wrap: cue.Wrap, Fresh: true, Legs: p.Head.Legs[:0]},
		Cursors:  p.Cursors[:0],
		Rate:     cue.Rate,
		length:   cue.Length,
		reversed: cue.Reversed,
		anchors:  p.anchors[:0],
	}
	l.Playing = cue.Clip != nil
	l.Paused = false
	if cue.Clip == nil {
		return
	}
	p.Cursors = zeroed(p.Cursors, len(cue.Clip.Channels))
	if cue.Reversed != (cue.Rate < 0) {
		p.Head.Time = *cue.Length
	}
	if cue.Relative {
		p.setAnchors(local)
		m.restAtAnchors(p, local)
	}
}

// Advance moves the layer's time on by a finite number of seconds. If that is negative, clips run
// backwards, but a cross-fade still goes forwards.
func (l *Layer) Advance(seconds float64) {
	if l.Paused {
		seconds = 0
	}
	p := &l.Current
	p.Head.ClearLegs()
	if l.Playing {
		p.reversed = seconds < 0 || seconds == 0 && p.reversed
		l.Playing = !p.Head.Advance(seconds*p.Rate, *p.length)
	}
	l.Legs = append(l.Legs[:0], p.Head.Legs...)
	l.Finished = slices.ContainsFunc(l.Legs, func(leg keyframe.Leg) bool { return leg.Finishes })
	l.fade.advance(math.Abs(seconds))
}
