package facet

import (
	"weak"

	"github.com/facet3d/facet/internal/space"
)

// detailSlack is the factor by which a group's size must pass a threshold to change its level.
const detailSlack = 1.1

// A detailMemory holds the levels that a camera chose for this picture and the last. It has only the
// groups that were in view and close to a threshold: for any other, the size alone decides.
type detailMemory struct{ now, before map[detailKey]int }

// A detailKey names a group, or one copy of it.
type detailKey struct {
	group weak.Pointer[RenderGroup]
	copy  uint64
}

// age starts a new picture.
func (m *detailMemory) age() {
	clear(m.before)
	m.now, m.before = m.before, m.now
}

// settle returns the level last chosen, held within a range, or else the given one.
func (m *detailMemory) settle(key detailKey, level, finest, coarsest int) int {
	if last, known := m.now[key]; known {
		level = last
	} else if last, known := m.before[key]; known {
		level = last
	}
	if m.now == nil {
		m.now = map[detailKey]int{}
	}
	level = min(max(level, finest), coarsest)
	m.now[key] = level
	return level
}

// level returns the number of the level to draw, which is len(g.levels) for none.
func (g *RenderGroup) level(c *collector) int {
	if len(g.levels) == 0 {
		return 0
	}
	b := g.drawn.sphere
	if c.within.copied {
		b = space.Sphere{c.within.world.Point(b.Center), b.Radius * c.within.world.MaxScale()}
	}
	size := c.viewer.sizeOf(b)
	finest := g.levelAt(size * detailSlack)
	coarsest := g.levelAt(size / detailSlack)
	if finest == coarsest {
		return finest
	}
	return c.viewer.memory.details.settle(detailKey{g.drawn.key, c.within.copy}, g.levelAt(size), finest, coarsest)
}

func (g *RenderGroup) levelAt(size float32) (level int) {
	for level < len(g.levels) && size < g.levels[level].minSize {
		level++
	}
	return level
}
