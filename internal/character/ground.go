package character

import "github.com/facet3d/facet/internal/collide"

// moveDown is the downward pass, which slides off what is too steep. A character that was standing then
// snaps to the ground.
func (m *Mover) moveDown(distance float64, standing bool) {
	var planes clipPlanes
	top := m.Feet.Y
	for move := (Vec{Y: -distance}); !planes.full(); {
		hit, met := m.advance(move)
		if !met {
			break
		}
		if f, ok := m.footingAt(&hit, top); ok {
			m.standOn(f)
			return
		}
		m.recordContact(hit.Normal)
		move = planes.clip(hit.Normal, move.Scale(1-hit.Fraction))
		if move.Y > -1e-9 && planes.count > 1 {
			m.standOn(footing{point: hit.Point, normal: Vec{Y: 1}}) // Wedged between steep sides.
			return
		}
	}
	reach := 4 * m.Slop()
	if standing {
		reach += m.SnapDistance
	}
	m.snapToGround(reach)
}

// snapToGround moves to walkable ground that is at most so far down, and reports whether there is any. If not, it
// does not move. It sweeps a radius further, which is how far the round foot can sink before it meets a ledge.
func (m *Mover) snapToGround(reach float64) bool {
	feet := m.Feet
	lowest := feet.Y - reach + m.Slop()
	hit, met := m.advance(Vec{Y: -reach - m.Radius})
	if met && hit.Point.Y >= lowest {
		if f, ok := m.footingAt(&hit, feet.Y); ok && m.Feet.Y+f.lift >= lowest {
			m.standOn(f)
			return true
		}
	}
	m.Feet = feet
	return false
}

// A footing is walkable ground that the capsule touches.
type footing struct {
	point, normal Vec
	lift          float64 // How far the capsule must rise to stand level with it, if it is a ledge.
}

func (m *Mover) standOn(f footing) {
	m.advance(Vec{Y: f.lift})
	m.Grounded = true
	m.GroundPoint = f.point
	m.GroundNormal = f.normal
}

// footingAt returns the footing that a hit gives to feet that came down from a height, if it gives any.
//
// On an edge the contact normal is tilted, so short rays find the surfaces on both sides. Over a crest, where both are
// walkable, the foot rolls. On a ledge it acts as a flat one, and stands as if the surface went on under it.
func (m *Mover) footingAt(hit *collide.Hit, top float64) (f footing, ok bool) {
	f = footing{point: hit.Point, normal: hit.Normal}
	if hit.Normal.Y < minSupportY || hit.Normal.Y >= 1-1e-9 {
		return f, hit.Normal.Y >= minSupportY
	}
	outwards := Vec{X: hit.Normal.X, Z: hit.Normal.Z}.Unit()
	surface, found := m.surfaceBeside(hit.Point, outwards.Scale(-1))
	if found && surface.Y > f.normal.Y {
		f.normal = surface
	}
	onFace := found && surface.Dot(hit.Normal) > 1-1e-6
	if onFace || f.normal.Y < m.MinGroundY {
		return f, f.normal.Y >= m.MinGroundY
	}
	if near, crest := m.surfaceBeside(hit.Point, outwards); crest && near.Y >= m.MinGroundY {
		return f, true
	}
	if !found || surface.Y < m.MinGroundY {
		surface = Vec{Y: 1} // A ridge or a point.
	}
	centre := m.Feet.Add(Vec{Y: m.Radius})
	ontoPlane := (m.Radius - centre.Sub(hit.Point).Dot(surface)) / surface.Y
	f.lift = max(min(ontoPlane, hit.Point.Y-m.Feet.Y), 0)
	return f, hit.Normal.Y >= m.MinGroundY || m.Feet.Y+f.lift <= top+m.StepHeight+2*m.Slop()
}

// surfaceBeside returns the normal of the surface just to one side of a point, at about its height.
func (m *Mover) surfaceBeside(point, side Vec) (normal Vec, ok bool) {
	probe := 10 * m.Slop()
	return m.SurfaceNormal(point.Add(side.Scale(probe)).Add(Vec{Y: 4 * probe}), Vec{Y: -8 * probe})
}
