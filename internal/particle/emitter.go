package particle

import "math"

// An Emission says how often bursts come, and how large they are.
type Emission struct {
	Seed                     uint64
	MinInterval, MaxInterval float32 // Seconds between bursts.
	MinCount, MaxCount       int     // Particles in a burst.
	MaxParticles             int     // The size of the pool, 0 or more.
	MaxLifetime              float32
}

// MeanInterval returns the mean seconds between bursts.
func (e *Emission) MeanInterval() float64 {
	return (float64(e.MinInterval) + float64(e.MaxInterval)) / 2
}

// A Burst is some particles that were born together.
type Burst struct {
	Age    float64 // Seconds since then.
	Count  int
	Random Random // The stream to draw their values from.
}

// An Emitter schedules bursts by jittered (stratified) sampling of time: each comes a random delay into
// its own mean interval. That keeps the gaps within range, and lets any burst be found without those
// before it. The zero value has emitted nothing.
type Emitter struct {
	emitted uint64  // How many bursts there have been.
	phase   float64 // Mean intervals since the start of the next burst's.
}

// Advance lets some seconds pass, and calls emit, oldest first, with the bursts in them that can have left
// a particle. So a long step costs no more than a full pool. The mean interval must be positive and finite.
func (c *Emitter) Advance(e *Emission, elapsed float64, emit func(Burst)) {
	const maxBursts = 1 << 40 // A float64 still resolves fractions of an interval here.
	interval := e.MeanInterval()
	c.phase += min(elapsed/interval, maxBursts)
	tolerance := min(timeTolerance, interval/2)
	due := max(int64(math.Floor(c.phase+tolerance/interval))+1, 0)
	if due > 0 && c.burst(e, due-1).Age < -tolerance {
		due--
	}
	for k := c.oldestSurviving(e, due); k < due; k++ {
		b := c.burst(e, k)
		b.Age = max(b.Age, 0)
		emit(b)
	}
	c.emitted += uint64(due)
	c.phase -= float64(due)
}

// burst returns the k-th burst from the next. Its age is negative until it is due.
func (c *Emitter) burst(e *Emission, k int64) Burst {
	interval := e.MeanInterval()
	random := NewRandom(e.Seed, c.emitted+uint64(k))
	jitter := float64(random.Float()) * min(math.Abs(float64(e.MaxInterval-e.MinInterval))/2, interval)
	count := min(random.count(e.MinCount, e.MaxCount), e.MaxParticles)
	return Burst{(c.phase-float64(k))*interval - jitter, count, random}
}

// oldestSurviving goes back from the last of the bursts that are due, until they are too old to have
// left a particle or the later ones fill the pool.
func (c *Emitter) oldestSurviving(e *Emission, due int64) int64 {
	const maxEmpty = 1 << 20 // Bursts of nothing would never fill it.
	room := e.MaxParticles
	empty := 0
	first := due
	for ; first > 0 && room > 0 && empty < maxEmpty; first-- {
		b := c.burst(e, first-1)
		if !(b.Age < float64(e.MaxLifetime)) {
			break
		}
		room -= b.Count
		if b.Count == 0 {
			empty++
		}
	}
	return first
}
