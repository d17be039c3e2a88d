package pipeline

import "slices"

// MaxBatchVertices is what 16-bit indices can reach.
const MaxBatchVertices = 1 << 16

// A Vertex is a corner of a screen triangle, laid out like Ebitengine's.
//
// U to A come multiplied by the vertex's weight: 1/w, which is InvDepth in perspective, otherwise 1. That makes
// them linear on the screen, and a pixel divides by its own weight to get them back
// (perspective-correct interpolation).
type Vertex struct {
	X, Y       float32 // In pixels from the top left, on the subpixel grid.
	U, V       float32
	R, G, B, A float32 // Lit, sRGB, with straight alpha. Bright light takes R, G and B above 1.

	// InvDepth is linear on the screen and grows towards the camera: 1/distance in perspective,
	// otherwise 0 at the far plane and 1 at the near one.
	InvDepth float32

	Extra [3]float32 // Weighted too. See Lighting.
}

// A Batch is triangles with one shading. All of them wind anticlockwise as seen on the screen.
type Batch struct {
	Shading
	Vertices []Vertex
	Indices  []uint16
}

// CountTriangles returns how many some batches have.
func CountTriangles(batches []Batch) (count int) {
	for i := range batches {
		count += len(batches[i].Indices) / 3
	}
	return count
}

// An output is a sequence of batches under construction, in shared arrays.
type output struct {
	vertices []Vertex
	indices  []uint16
	starts   []batchStart
	lights   lightStore
}

type batchStart struct {
	shading       Shading
	vertex, index int
}

func (o *output) reset() {
	clear(o.starts)
	o.lights.used = 0
	o.vertices = o.vertices[:0]
	o.indices = o.indices[:0]
	o.starts = o.starts[:0]
}

// open makes sure that the last batch has this shading and can take so many more vertices.
// It reports whether it had to start a new one.
func (o *output) open(shading *Shading, vertices int) (started bool) {
	if n := len(o.starts); n > 0 && o.starts[n-1].shading == *shading && o.nextIndex()+vertices <= MaxBatchVertices {
		return false
	}
	o.starts = append(o.starts, batchStart{*shading, len(o.vertices), len(o.indices)})
	return true
}

// nextIndex is the index that the last batch will give to the next vertex.
func (o *output) nextIndex() int { return len(o.vertices) - o.starts[len(o.starts)-1].vertex }

// batch returns the i-th batch.
func (o *output) batch(i int) Batch {
	start := &o.starts[i]
	end := batchStart{vertex: len(o.vertices), index: len(o.indices)}
	if i+1 < len(o.starts) {
		end = o.starts[i+1]
	}
	return Batch{start.shading, o.vertices[start.vertex:end.vertex], o.indices[start.index:end.index]}
}

func (o *output) appendBatches(dst []Batch) []Batch {
	for i := range o.starts {
		if b := o.batch(i); len(b.Indices) > 0 {
			dst = append(dst, b)
		}
	}
	return dst
}

// reserve returns s with space for n more elements. It starts at a job's usual size and then doubles,
// so that a moving camera soon stops causing allocations.
func reserve[T Vertex | uint16](s []T, n, usual int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return slices.Grow(s, max(n, usual, len(s)))
}
