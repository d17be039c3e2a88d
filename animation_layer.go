package facet

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/facet3d/facet/internal/keyframe"
)

// An AnimationLayer plays one animation at a time, over what the layers beneath it show, and fades
// from each to the next. Every [AnimationPlayer] is one, and AddLayer gives it more.
type AnimationLayer struct {
	PlaySpeed  float32    // Multiplies time, for fades too. It is 1 at first. If negative, clips start from their end.
	Playhead   float32    // Seconds into the animation. A change shows at the next Update; see also SetPlayhead.
	BlendTime  float32    // The seconds over which Play, PlayAnim and Release fade. Zero cuts.
	FinishMode FinishMode // If Auto, the animation's own.
	Weight     float32    // How much of the layer shows, from 0 to 1. It is 1 at first.

	// RelativeMotion makes the animations that start from now on move their outermost nodes from where
	// those then are, not from where the file has them.
	RelativeMotion bool

	// OnFinish is called for each lap that an Update completes, and OnMarkerTouch for each marker that it
	// reaches, in order, for up to 1,000 laps at once. If either plays, stops or seeks, the rest of
	// that Update's calls are dropped. A clone calls the same functions.
	OnFinish      func()
	OnMarkerTouch func(marker Marker, animation *Animation)

	player  *AnimationPlayer
	current playback
	playing bool
	paused  bool // By Stop, which halts the fade too.
	fade    fade
	sheet   sheet   // What the layer last showed, if that was blended.
	shown   float32 // The Weight at that time.
	mask    []maskEntry
	reach   []float32 // What mask gives each slot, as far as that has been worked out.
	events  playEvents
	machine machine
}

// A playback is a clip under way.
type playback struct {
	clip     *binding // Or nil.
	head     keyframe.Playhead
	cursors  []keyframe.Cursor // By channel.
	rate     float64           // A chain state's own speed.
	mode     FinishMode        // And its finish mode.
	reversed bool              // The layer's time last ran backwards.
	anchors  []anchor          // Under relative motion.
}

// A fade is a passage to a layer's current clip. It is from the clip before, which plays on, or, if
// that had stopped or was itself fading in, from a still of what the layer showed.
type fade struct {
	elapsed, length float64
	outgoing        playback
	from            sheet   // The still, or scratch for outgoing.
	drift, velocity Vector3 // The root motion a second: of the still, and of the layer as a whole.
	step            float32 // The seconds that the last Update took of the layer's time.
}

func (f *fade) active() bool { return f.elapsed < f.length }

// progress is the current clip's share.
func (f *fade) progress() float32 {
	if !f.active() {
		return 1
	}
	return float32(f.elapsed / f.length)
}

// Play is PlayAnim for the animation of that name in the library that the player's node came from.
func (l *AnimationLayer) Play(name string) error {
	root := l.player.root
	if root.library != nil {
		if a := root.library.FindAnimation(name); a != nil {
			l.PlayAnim(a)
			return nil
		}
	}
	return fmt.Errorf("facet: node %q has no animation %q", root.name, name)
}

// PlayAnim starts an animation from its beginning, unless it is already playing, and ends any
// [AnimChain]. The nodes follow at the next Update. A player's very first animation does not fade in.
func (l *AnimationLayer) PlayAnim(a *Animation) {
	if a == nil {
		misuse("the player of node %q was given a nil animation", l.player.root.name)
	}
	l.endChain()
	if l.playing && l.current.clip.Animation == a {
		l.current.rate = 1
		l.current.mode = FinishModeAuto
	} else {
		l.start(a, l.BlendTime, 1, FinishModeAuto)
	}
}

// Release fades the layer out over BlendTime, to the layers beneath it or to the rest pose, and ends
// any [AnimChain]. The game then has its nodes back.
func (l *AnimationLayer) Release() {
	l.endChain()
	if l.current.clip != nil {
		l.start(nil, l.BlendTime, 1, FinishModeAuto)
	}
}

// Stop halts the animation, with any fade and [AnimChain]. It keeps the playhead and the pose.
func (l *AnimationLayer) Stop() {
	l.playing = false
	l.paused = true
	l.events.pending = false
}

// Resume goes on from the playhead.
func (l *AnimationLayer) Resume() {
	l.playing = l.current.clip != nil
	l.paused = false
}

// Animation returns the animation that is playing or has stopped, or nil.
func (l *AnimationLayer) Animation() *Animation {
	if l.current.clip == nil {
		return nil
	}
	return l.current.clip.Animation
}

// Playing reports whether an animation is under way.
func (l *AnimationLayer) Playing() bool { return l.playing }

// IsPlaying reports whether an animation of that name is under way.
func (l *AnimationLayer) IsPlaying(name string) bool { return l.playing && l.current.clip.Name == name }

// SetPlayhead jumps to a time in the animation, or its nearer end, and poses the nodes at once.
// The jump touches no markers and makes no root motion.
func (l *AnimationLayer) SetPlayhead(seconds float32) {
	if clip := l.current.clip; clip != nil {
		l.Playhead = keyframe.Clamp(seconds, clip.Length)
		l.current.head.Time = l.Playhead
		l.current.head.Fresh = true
		l.events.pending = false
		l.player.pose()
	}
}

// start fades to a clip, or to nothing if that is nil.
func (l *AnimationLayer) start(a *Animation, blendTime float32, rate float64, mode FinishMode) {
	p, c := l.player, &l.current
	if l == p.layers[0] && c.clip == nil && !l.fade.active() && !l.events.begun {
		blendTime = 0
	}
	l.beginFade(finiteOrZero(blendTime))
	*c = playback{head: keyframe.Playhead{Fresh: true, Legs: c.head.Legs[:0]}, cursors: c.cursors[:0], anchors: c.anchors[:0], rate: rate, mode: mode}
	if a != nil {
		c.clip = p.bind(a)
		c.head.Wrap = cmp.Or(mode, l.FinishMode, a.FinishMode).wrap()
		c.reversed = l.PlaySpeed < 0
		c.cursors = zeroed(c.cursors, len(a.channels))
		if c.reversed != (rate < 0) {
			c.head.Time = a.Length
		}
		if l.RelativeMotion || a.RelativeMotion {
			p.dropAnchors(c)
		}
	}
	l.Playhead = c.head.Time
	l.playing = a != nil
	l.paused = false
	l.events.pending = false
	l.events.begun = true
	p.dirty, p.settled = true, false
}

// beginFade makes what the layer shows the start of a fade, and leaves current free for the next clip.
func (l *AnimationLayer) beginFade(seconds float64) {
	f := &l.fade
	l.player.restAtAnchors(&l.current)
	switch {
	case seconds <= 0:
	case l.playing && !f.active():
		f.outgoing, l.current = l.current, f.outgoing
	default:
		l.evaluate()
		f.from, l.sheet = l.sheet, f.from
		f.outgoing.clip = nil
		f.drift = f.velocity
		for _, a := range l.current.anchors { // They rest where they are, and the game may have moved them.
			f.from.cover[l.current.clip.slots[a.channel]] = 0
		}
	}
	f.elapsed, f.length = 0, seconds
}

// advance moves the layer's clocks on.
func (l *AnimationLayer) advance(dt float64) {
	c := &l.current
	f := &l.fade
	step := dt * finiteOrZero(l.PlaySpeed)
	if l.paused {
		step = 0
	}
	if l.playing || f.active() && !l.paused || l.Playhead != c.head.Time || l.Weight != l.shown {
		l.player.dirty = true
	}
	c.head.Time = l.Playhead
	f.step = float32(math.Abs(step))
	c.head.Rest()
	if l.playing {
		c.head.Wrap = cmp.Or(c.mode, l.FinishMode, c.clip.FinishMode).wrap()
		c.reversed = step < 0 || step == 0 && c.reversed
		l.playing = !c.head.Advance(step*c.rate, c.clip.Length)
		l.Playhead = c.head.Time
	}
	l.events.note(c)
	l.machine.lapped = l.machine.lapped || l.events.finished
	if f.active() {
		f.advance(math.Abs(step))
	}
}

func (f *fade) advance(seconds float64) {
	f.elapsed += seconds
	if o := &f.outgoing; o.clip != nil {
		if o.reversed {
			seconds = -seconds
		}
		o.head.Advance(seconds*o.rate, o.clip.Length)
	}
}

// detachFor makes a copy of a layer's struct a layer of p, with memory of its own.
func (l *AnimationLayer) detachFor(p *AnimationPlayer) {
	l.player = p
	l.sheet = l.sheet.clone()
	l.reach = nil
	l.mask = slices.Clone(l.mask)
	l.current = l.current.clone()
	l.fade.outgoing = l.fade.outgoing.clone()
	l.fade.from = l.fade.from.clone()
	l.events.legs = slices.Clone(l.events.legs)
	l.events.found = nil
	l.machine = l.machine.clone()
}

func (c playback) clone() playback {
	c.head.Legs = slices.Clone(c.head.Legs)
	c.cursors = slices.Clone(c.cursors)
	c.anchors = slices.Clone(c.anchors)
	return c
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T { return padded(s[:0], n) }

// padded returns s with zeros added, up to a length of n.
func padded[T any](s []T, n int) []T {
	old := len(s)
	s = slices.Grow(s, n-old)[:n]
	clear(s[old:])
	return s
}
