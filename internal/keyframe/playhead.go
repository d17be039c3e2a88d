package keyframe

import "math"

// A Wrap says what a playhead does at the end of a clip.
type Wrap uint8

// The wraps.
const (
	Loop Wrap = iota
	PingPong
	Once
)

// MaxLaps is how many whole laps one advance lists. Any more are only counted.
const MaxLaps = 1000

// A Playhead is a moving place in a clip.
type Playhead struct {
	Time      float32
	Wrap      Wrap
	Returning bool // It is on the way back of a ping-pong.
	Fresh     bool // It has just been put at Time, so whatever is there is yet to be touched.

	// What the last advance did.
	Legs    []Leg
	Skipped float64 // The laps that Legs leaves out: negative if they ran backwards.
}

// A Leg is a stretch of a clip that a playhead crossed without a jump or a turn.
type Leg struct {
	From, To float32
	Fresh    bool // From is part of it. To always is.
	Finishes bool // It completes a lap.
}

// Touches reports whether a time is part of the leg.
func (l Leg) Touches(time float32) bool {
	return min(l.From, l.To) <= time && time <= max(l.From, l.To) && (l.Fresh || time != l.From)
}

// Clamp returns the time in a clip that is nearest to any time. NaN is the start.
func Clamp(time, length float32) float32 {
	if !(time > 0 && length > 0) {
		return 0
	}
	return min(time, length)
}

// Rest forgets the last advance.
func (p *Playhead) Rest() { p.Legs, p.Skipped = p.Legs[:0], 0 }

// Advance moves by a finite number of seconds through a clip, and reports whether it came to a halt.
func (p *Playhead) Advance(seconds float64, length float32) (halted bool) {
	p.Rest()
	p.Time = Clamp(p.Time, length)
	p.Returning = p.Returning && p.Wrap == PingPong
	switch {
	case seconds == 0:
		return false
	case !(length > 0 && length <= math.MaxFloat32): // A still pose is one lap, however long it is shown.
		p.Legs = append(p.Legs, Leg{Fresh: true, Finishes: true})
		return p.Wrap == Once
	}
	for left := p.shorten(seconds, length); ; {
		start := float32(0)
		end := length
		heading := 1.0
		if (seconds < 0) != p.Returning {
			start, end, heading = length, 0, -1
		}
		room := math.Abs(float64(end) - float64(p.Time))
		if to := float32(float64(p.Time) + heading*left); left < room && to != end {
			p.cross(to, false)
			return false
		}
		left = max(left-room, 0)
		p.cross(end, p.Wrap != PingPong || p.Returning)
		switch p.Wrap {
		case Once:
			return true
		case Loop:
			p.Time, p.Fresh = start, true
		case PingPong:
			p.Returning = !p.Returning
		}
	}
}

// shorten returns the distance to go, less the whole laps beyond MaxLaps.
func (p *Playhead) shorten(seconds float64, length float32) float64 {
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
		p.Skipped = math.Copysign(math.Round((distance-kept)/lap), seconds)
	}
	return kept
}

func (p *Playhead) cross(to float32, finishes bool) {
	p.Legs = append(p.Legs, Leg{p.Time, to, p.Fresh, finishes})
	p.Time, p.Fresh = to, false
}
