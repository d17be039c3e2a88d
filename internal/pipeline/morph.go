package pipeline

import (
	"iter"
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
)

// Morphs are a mesh's morph targets, as a sparse matrix in compressed sparse row (CSR) form with a row for each
// vertex. So they cost what they move, and not vertices times targets.
type Morphs struct {
	Targets int

	deltas []VertexDelta
	starts []int // The row of vertex i is deltas[starts[i]:starts[i+1]]. Rows past the last are empty.
}

// A VertexDelta is what one morph target adds to one vertex, at a weight of 1.
type VertexDelta struct {
	Position, Normal geom.Vector3
	Target           int32
}

// Append adds the deltas of count vertices, which come after all earlier ones and start at base. deltas yields
// them by rising target, each with its vertex counted from base. It is run twice, for a counting sort.
func (m *Morphs) Append(base, count int, deltas iter.Seq2[int, VertexDelta]) {
	for len(m.starts) <= base+count {
		m.starts = append(m.starts, len(m.deltas))
	}
	lengths := make([]int, count)
	for vertex := range deltas {
		lengths[vertex]++
	}
	// Each row's end starts out at its start, and moves up as the row is filled.
	ends := m.starts[base+1:]
	total := len(m.deltas)
	for vertex, length := range lengths {
		ends[vertex] = total
		total += length
	}
	m.deltas = slices.Grow(m.deltas, total-len(m.deltas))[:total]
	for vertex, delta := range deltas {
		m.deltas[ends[vertex]] = delta
		ends[vertex]++
	}
}

// Of returns the deltas of a vertex, by rising target.
func (m *Morphs) Of(vertex uint32) []VertexDelta {
	if int(vertex)+1 >= len(m.starts) {
		return nil
	}
	return m.deltas[m.starts[vertex]:m.starts[vertex+1]]
}

// A morphDelta is what one morph target adds to one block. The blocks that it leaves alone have none.
type morphDelta struct {
	position, normal lane.Vec3
	morph, block     int32
}

func (c *cluster) fillMorphDeltas(morphs *Morphs) {
	c.deltas = c.deltas[:0]
	c.morphs = int32(morphs.Targets)
	if len(morphs.deltas) == 0 {
		return
	}
	for block := range c.blocks {
		var rows [lanes][]VertexDelta
		for lane, vertex := range c.members[block*lanes : min((block+1)*lanes, len(c.members))] {
			rows[lane] = morphs.Of(vertex)
		}
		c.mergeRows(int32(block), &rows)
	}
}

// mergeRows adds a morphDelta for each target in the rows of a block's vertices, which it uses up.
func (c *cluster) mergeRows(block int32, rows *[lanes][]VertexDelta) {
	const none = math.MaxInt32
	for {
		s := morphDelta{morph: none, block: block}
		for _, row := range rows {
			if len(row) > 0 {
				s.morph = min(s.morph, row[0].Target)
			}
		}
		if s.morph == none {
			return
		}
		for lane, row := range rows {
			if len(row) > 0 && row[0].Target == s.morph {
				s.setLane(lane, &row[0])
				rows[lane] = row[1:]
			}
		}
		c.deltas = append(c.deltas, s)
	}
}

func (s *morphDelta) setLane(lane int, delta *VertexDelta) {
	s.position.X[lane] = delta.Position.X
	s.position.Y[lane] = delta.Position.Y
	s.position.Z[lane] = delta.Position.Z
	s.normal.X[lane] = delta.Normal.X
	s.normal.Y[lane] = delta.Normal.Y
	s.normal.Z[lane] = delta.Normal.Z
}

// morphKernel applies morph targets (blend shapes): it adds each delta to its block, times its target's weight.
//
//lane:kernel
func morphKernel(blocks []vertexBlock, deltas []morphDelta, weights []float32) {
	for i := range deltas {
		delta := &deltas[i]
		if weight := weights[delta.morph]; weight != 0 {
			b := &blocks[delta.block]
			k := lane.Splat(weight)
			b.setPositions(delta.position.Scale(k).Add(b.positions()))
			b.setNormals(delta.normal.Scale(k).Add(b.normals()))
		}
	}
}
