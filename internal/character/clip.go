package character

// clipPlanes are the normals of the planes that one collide-and-slide has hit.
type clipPlanes struct {
	normals [6]Vec
	count   int
}

func (c *clipPlanes) full() bool { return c.count == len(c.normals) }

// clip adds a plane, and returns as much of a move as enters none of them. That is its part along the new
// plane, or along the crease of two planes, or nothing in a corner of three.
func (c *clipPlanes) clip(normal, move Vec) Vec {
	earlier := c.normals[:c.count]
	c.normals[c.count] = normal
	c.count++
	enters := func(plane Vec) bool { return move.Dot(plane) < -1e-9 }
	move = move.Sub(normal.Scale(min(move.Dot(normal), 0)))
	for i, plane := range earlier {
		if !enters(plane) || plane.Dot(normal) > 0.9999 {
			continue
		}
		crease := normal.Cross(plane).Unit()
		move = crease.Scale(move.Dot(crease))
		for k, third := range earlier {
			if k != i && enters(third) {
				return Vec{}
			}
		}
		break
	}
	return move
}
