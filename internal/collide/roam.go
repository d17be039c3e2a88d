package collide

import "math"

// tryAllRound slides down from the directions of a cube's faces, edges and corners.
func (e *Escaper) tryAllRound() {
	// Any way is within 28° of one of those, which then passes the same wall at most this much further out.
	const detour = 1.14
	for i := range 27 {
		way := Vec{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}.Unit()
		if move := way.Scale(detour * e.best.Length()); e.frees(move) {
			e.slideDown(e.roam(move))
		}
	}
}

// roam shortens a free move by trial, turning it by ever less. That steps over the dimples between the
// facets of fine meshes, where sliding would stop, and needs no walls, of which they would give too many.
func (e *Escaper) roam(free Vec) Vec {
	const ways, goldenAngle = 8, 2.39996
	free = e.pullIn(free)
	for turn, misses, bearing := 0.3, 0, 0.0; turn > 0.01; bearing += goldenAngle {
		side := across(free, Vec{})
		sin, cos := math.Sincos(bearing)
		way := free.Unit().Add(side.Scale(turn * cos)).Add(side.Cross(free.Unit()).Scale(turn * sin)).Unit()
		if next := way.Scale(free.Length() * (1 - tolerance)); e.frees(next) {
			free, misses = e.pullIn(next), 0
		} else if misses++; misses == ways {
			turn, misses = turn/2, 0
		}
	}
	return free
}

// pullIn shortens a free move without turning it.
func (e *Escaper) pullIn(free Vec) Vec {
	for step := 1.0 / 8; step > tolerance/2; {
		if nearer := free.Scale(1 - step); e.frees(nearer) {
			free = nearer
		} else {
			step /= 2
		}
	}
	return free
}
