package pipeline

import "github.com/facet3d/facet/internal/lane"

// A corner is one corner of eight triangles, in subpixels.
type corner struct{ x, y lane.Int }

func (w *vertexScratch) gatherCorner(indices *[lanes]uint16) (c corner) {
	c.x, c.y = lane.GatherIndexed(w.points[:], indices)
	return c
}

// classifyKernel fills the three triangle sets. It sorts by winding, for back-face culling, and does
// small-primitive culling of triangles that cover no pixel centre.
//
//lane:kernel
func classifyKernel(w *vertexScratch, triangles []triangleBlock) {
	lastX := lane.Splat(w.screen.lastX).Round()
	lastY := lane.Splat(w.screen.lastY).Round()
	for i := range triangles {
		a := w.gatherCorner(&triangles[i].a)
		b := w.gatherCorner(&triangles[i].b)
		c := w.gatherCorner(&triangles[i].c)
		clipped := a.x.Min(b.x).Min(c.x).Equal(lane.SplatInt(clippedPoint))
		left, right := PixelSpan(Extent(a.x, b.x, c.x))
		top, bottom := PixelSpan(Extent(a.y, b.y, c.y))
		missed := right.Min(lastX).Less(left.Max(lane.Int{})).Or(bottom.Min(lastY).Less(top.Max(lane.Int{}))).Or(clipped)
		small := right.Sub(left).Max(bottom.Sub(top)).Less(lane.SplatInt(2))
		area := lane.DifferenceOfProducts(b.y.Sub(a.y), c.x.Sub(a.x), b.x.Sub(a.x), c.y.Sub(a.y))
		isBack := area.Less(lane.Float{})

		toClip := clipped.Bits()
		front := lane.Float{}.Less(area).AndNot(missed).Bits()
		back := isBack.AndNot(missed).Bits()
		if doubtful := small.Bits() & (front | back); doubtful != 0 {
			first := corner{left.Shl(SubpixelBits), top.Shl(SubpixelBits)}
			empty := doubtful &^ coversOneOfFour(a.from(first), b.from(first), c.from(first), isBack).Bits()
			front &^= empty
			back &^= empty
		}
		w.front[i], w.back[i], w.toClip[i] = uint8(front), uint8(back), uint8(toClip)
	}
}

// from returns the corner relative to another.
func (c corner) from(origin corner) lane.Vec2 {
	return lane.Vec2{X: c.x.Sub(origin.x).Float(), Y: c.y.Sub(origin.y).Float()}
}

// coversOneOfFour reports whether a triangle holds, or has on an edge, the centre of one of the 2×2 pixels at the origin.
// Its corners are within a pixel of those, so all the numbers are exact.
func coversOneOfFour(a, b, c lane.Vec2, clockwise lane.Mask) lane.Mask {
	sign := clockwise.Select(lane.Splat(-1), lane.Splat(1))
	edge := func(p, q lane.Vec2) [4]lane.Float {
		value := q.X.Mul(p.Y).Sub(p.X.Mul(q.Y)).Mul(sign)
		right := q.Y.Sub(p.Y).Mul(sign.Scale(Subpixels))
		down := p.X.Sub(q.X).Mul(sign.Scale(Subpixels))
		return [4]lane.Float{value, value.Add(right), value.Add(down), value.Add(right).Add(down)}
	}
	least := edge(a, b)
	for _, values := range [2][4]lane.Float{edge(b, c), edge(c, a)} {
		for i := range least {
			least[i] = least[i].Min(values[i])
		}
	}
	return lane.Float{}.LessEq(least[0].Max(least[1]).Max(least[2].Max(least[3])))
}
