package keyframe

import "math"

// A Wrap says what a playhead does at the end of a clip.
type Wrap uint8

// The wrap modes.
const (
	Loop Wrap = iota
	PingPong
	Once
)

// MaxLaps is how many whole laps one advance lists. Any more are only counted.
const MaxLaps = 1000

// A Playhead is a moving time within a clip.
type Playhead struct {
	Time      float32
	Wrap      Wrap
	Returning bool // It is on the way back of a ping-pong.
	Fresh     bool // It has just jumped to Time, so the next leg includes that time.

	// What the last advance did.
	Legs        []Leg
	SkippedLaps float64 // The laps that Legs leaves out: negative if they ran backwards.
}

// A Leg is a stretch of a clip that a playhead crossed without a jump or a turn.
type Leg struct {
	From, To float32
	Fresh    bool // It includes From. It always includes To.
	Finishes bool // It completes a lap.
}

// Contains reports whether a time is part of the leg.
func (l Leg) Contains(time float32) bool {
	return min(l.From, l.To) <= time && time <= max(l.From, l.To) && (l.Fresh || time != l.From)
}

// Clamp returns the time in a clip that is nearest to any time. NaN is the start.
func Clamp(time, length float32) float32 {
	if !(time > 0 && length > 0) {
		return 0
	}
	return min(time, length)
}

// ClearLegs forgets the last advance.
func (p *Playhead) ClearLegs() {
	p.Legs = p.Legs[:0]
	p.SkippedLaps = 0
}

// Advance moves by a finite number of seconds through a clip, and reports whether it came to a halt.
func (p *Playhead) Advance(seconds float64, length float32) (halted bool) {
	p.ClearLegs()
	p.Time = Clamp(p.Time, length)
	p.Returning = p.Returning && p.Wrap == PingPong
	switch {
	case seconds == 0:
		return false
	case !(length > 0 && length <= math.MaxFloat32): // A clip of no length completes one lap in each advance.
		p.Legs = append(p.Legs, Leg{Fresh: true, Finishes: true})
		return p.Wrap == Once
	}
	for remaining := p.skipLaps(seconds, length); ; {
		start := float32(0)
		end := length
		direction := 1.0
		if (seconds < 0) != p.Returning {
			start, end = end, start
			direction = -1
		}
		toEnd := math.Abs(float64(end) - float64(p.Time))
		if to := float32(float64(p.Time) + direction*remaining); remaining < toEnd && to != end {
			p.cross(to, false)
			return false
		}
		remaining = max(remaining-toEnd, 0)
		p.cross(end, p.Wrap != PingPong || p.Returning)
		switch p.Wrap {
		case Once:
			return true
		case Loop:
			p.Time = start
			p.Fresh = true
		case PingPong:
			p.Returning = !p.Returning
		}
	}
}

// skipLaps returns the distance to go, less the whole laps beyond MaxLaps.
func (p *Playhead) skipLaps(seconds float64, length float32) float64 {
	distance := math.Abs(seconds)
	lap := float64(length)
	if p.Wrap == PingPong {
		lap *= 2
	}
	if distance <= MaxLaps*lap {
		return distance
	}
	kept := MaxLaps*lap + math.Mod(distance, lap)
	if p.Wrap == Loop {
		p.SkippedLaps = math.Copysign(math.Round((distance-kept)/lap), seconds)
	}
	return kept
}

// cross moves to a time, and records the leg.
func (p *Playhead) cross(to float32, finishes bool) {
	p.Legs = append(p.Legs, Leg{p.Time, to, p.Fresh, finishes})
	p.Time = to
	p.Fresh = false
}
