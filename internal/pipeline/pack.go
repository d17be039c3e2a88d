package pipeline

// packGo writes the used vertices to dst, gives them slots from first on, and returns their number.
// dst has room for every vertex of the blocks, and what lies beyond those written is clobbered.
func packGo(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) (count int) {
	for i := range len(blocks) * lanes {
		if w.used[i] == 0 {
			continue
		}
		block := &blocks[i/lanes]
		lane := i % lanes
		k := w.weight[i]
		u, v := w.uv.apply(block.u[lane], block.v[lane])
		dst[count] = Vertex{
			X: w.screenX[i], Y: w.screenY[i], U: u * k, V: v * k,
			R: w.r[i] * k, G: w.g[i] * k, B: w.b[i] * k, A: w.a[i] * k, InvDepth: w.invDepth[i],
		}
		if w.lighting != PerVertex {
			dst[count].Extra = [3]float32{w.extra[0][i] * k, w.extra[1][i] * k, w.extra[2][i] * k}
		}
		w.slots[i] = uint16(first + count)
		count++
	}
	return count
}
