package pipeline

import "math/bits"

// listCornersKernel lists the corners of a set of triangles, with their winding reversed if asked, marks their vertices
// as used, and returns how many corners there are.
//
//lane:kernel
func listCornersKernel(w *vertexScratch, triangles []triangleBlock, set *triangleSet, reverse bool) (count int) {
	for i := range triangles {
		t := &triangles[i]
		second, third := &t.b, &t.c
		if reverse {
			second, third = third, second
		}
		for left := uint(set[i]); left != 0; left &= left - 1 {
			k := bits.TrailingZeros(left)
			corners := [3]uint16{t.a[k], second[k], third[k]}
			*(*[3]uint16)(w.corners[count:]) = corners
			for _, corner := range corners {
				w.used[corner] = 1
			}
			count += 3
		}
	}
	return count
}

// packKernel writes the used vertices to dst, which has room for all, gives them slots from first on, and returns their number.
//
//lane:kernel
func packKernel(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) (count int) {
	uv := w.uv
	for i := range len(blocks) * lanes {
		if w.used[i] != 0 {
			k := w.weight[i]
			u, v := uv.apply(blocks[i/lanes].u[i%lanes], blocks[i/lanes].v[i%lanes])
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
	}
	return count
}

// renumberKernel fills dst with the slots of the corners that were listed.
//
//lane:kernel
func renumberKernel(w *vertexScratch, dst []uint16) {
	for i := 0; i < len(dst); i += 3 {
		corners := *(*[3]uint16)(w.corners[i:])
		*(*[3]uint16)(dst[i:]) = [3]uint16{w.slots[corners[0]], w.slots[corners[1]], w.slots[corners[2]]}
	}
}
