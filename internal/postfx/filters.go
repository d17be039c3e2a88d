package postfx

import (
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/shading"
)

// These kernels fetch the pixels for the formulas of shaders/. Each fills one row. Most of a picture has no glow, no
// outline and no edge, and they pass over that quickly.

// A row is the kernels' uniforms.
type row struct {
	picture, side extent
	amount        float32
	color         [4]float32
}

// An extent is the size of an image in packed rows.
type extent struct{ width, height int32 }

func extentOf(img Image) extent { return extent{int32(img.Size.X), int32(img.Size.Y)} }

// A point is a pixel in each lane.
type point struct{ x, y lane.Int }

func (p point) plus(x, y int32) point { return point{p.x.Plus(x), p.y.Plus(y)} }
func (p point) add(q point) point     { return point{p.x.Add(q.x), p.y.Add(q.y)} }
func (p point) float() lane.Vec2      { return lane.Vec2{X: p.x.Float(), Y: p.y.Float()} }

// pointOf rounds a position, which may be anything.
func pointOf(v lane.Vec2) point {
	return point{v.X.Clamp(-1, lane.MaxConvertible).Round(), v.Y.Clamp(-1, lane.MaxConvertible).Round()}
}

// pixels returns those of one vector of the row.
func (r row) pixels(vector, y int) point {
	return point{lane.Indices().Plus(int32(vector * lane.Count)), lane.SplatInt(int32(y))}
}

// at reads pixels. Those beyond the image's edge repeat it.
func (e extent) at(pixels []uint8, p point) lane.Int {
	return lane.Gather(pixels, p.y.Clamp(0, e.height-1).Scale(e.width).Add(p.x.Clamp(0, e.width-1)).Shl(2))
}

// span is at for neighbours in a row, from (x, y) on. Away from the edges they are one load.
func (e extent) span(pixels []uint8, x, y int) (texels lane.Int) {
	if x >= 0 && x+lane.Count <= int(e.width) && y >= 0 && y < int(e.height) {
		texels = *(*lane.Int)(unsafe.Pointer(&pixels[4*(y*int(e.width)+x)]))
	} else {
		texels = e.at(pixels, point{lane.Indices().Plus(int32(x)), lane.SplatInt(int32(y))})
	}
	return texels
}

// quad reads the 2×2 pixels from a corner on.
func (e extent) quad(pixels []uint8, corner point) [4]lane.Int {
	return [4]lane.Int{e.at(pixels, corner), e.at(pixels, corner.plus(1, 0)), e.at(pixels, corner.plus(0, 1)), e.at(pixels, corner.plus(1, 1))}
}

const colorBits = 0xffffff

func hasAny(texels lane.Int, bits int32) bool {
	return texels.Keep(bits).Equal(lane.Int{}).Bits() != lane.All
}

func splat(n int) lane.Float { return lane.SplatInt(int32(n)).Float() }

//lane:kernel
func halveKernel(dst []lane.Int, picture []uint8, settings *row, y int, fromGlow bool) {
	r := *settings
	for i := range dst {
		var seen lane.Int
		for down := range 4 {
			for _, across := range [...]int{-1, lane.Count - 1, lane.Count + 1} {
				seen = seen.Or(r.picture.span(picture, 2*lane.Count*i+across, 2*y+down-1))
			}
		}
		dst[i] = lane.Int{}
		if hasAny(seen, colorBits) {
			p := r.pixels(i, y)
			var sum lane.Vec3
			for down := range 4 {
				for across := range 4 {
					texel := r.picture.at(picture, point{p.x.Shl(1), p.y.Shl(1)}.plus(int32(across-1), int32(down-1))).Color()
					weight := shading.TentWeight(splat(across)).Mul(shading.TentWeight(splat(down)))
					sum = shading.DecodeBloom(texel, lane.SplatMask(fromGlow)).Scale(weight).Add(sum)
				}
			}
			dst[i] = shading.EncodeRGBM(sum).PackColor()
		}
	}
}

// enlargeKernel blends a coarser level of bloom into a finer one or, in the last pass, adds it to the picture.
//
//lane:kernel
func enlargeKernel(dst []lane.Int, picture, coarser []uint8, settings *row, y int, last bool) {
	r := *settings
	amount := lane.Splat(r.amount)
	for i := range dst {
		corner, weight := shading.EnlargedFootprint(r.pixels(i, y).float())
		q := r.side.quad(coarser, pointOf(corner))
		bloom := shading.FilterRGBM(q[0].Color(), q[1].Color(), q[2].Color(), q[3].Color(), weight)
		own := r.picture.span(picture, i*lane.Count, y).Color()
		if last {
			dst[i] = shading.AddBloom(own, bloom, amount).PackColor()
		} else {
			dst[i] = shading.SpreadBloom(own, bloom, amount).PackColor()
		}
	}
}

//lane:kernel
func scanAcrossKernel(dst []lane.Int, mask []uint8, settings *row, y, reach int) {
	r := *settings
	for i := range dst {
		nearest := lane.Splat(1)
		for offset := 0 - reach; offset <= reach; offset++ {
			if texels := r.picture.span(mask, i*lane.Count+offset, y); hasAny(texels, ^colorBits) {
				nearest = nearest.Min(shading.MaskDistance(texels.Color().W, splat(offset)))
			}
		}
		dst[i] = lane.Vec3{}.With(nearest).PackColor()
	}
}

//lane:kernel
func scanDownKernel(dst []lane.Int, picture, across []uint8, settings *row, y, reach int) {
	r := *settings
	color := lane.Splat4(geom.NewVector3(r.color[0], r.color[1], r.color[2]), r.color[3])
	for i := range dst {
		nearest := lane.Splat(shading.MaxOutlineWidth + 1)
		for offset := 0 - reach; offset <= reach; offset++ {
			if texels := r.side.span(across, i*lane.Count, y+offset); hasAny(texels.Xor(lane.SplatInt(-1)), ^colorBits) {
				nearest = nearest.Min(shading.RowDistance(texels.Color().W, splat(offset)))
			}
		}
		own := r.picture.span(picture, i*lane.Count, y)
		dst[i] = own
		if nearest.Less(lane.Splat(shading.MaxOutlineWidth+1)).Bits() != 0 {
			dst[i] = shading.DrawOutline(own.Color(), color, r.side.span(across, i*lane.Count, y).Color().W, nearest, lane.Splat(r.amount)).PackColor()
		}
	}
}

//lane:kernel
func antialiasKernel(dst []lane.Int, picture []uint8, settings *row, y int) {
	r := *settings
	for i := range dst {
		luma := func(across, down int) lane.Float {
			return shading.Luma(r.picture.span(picture, i*lane.Count+across, y+down).Color())
		}
		own := r.picture.span(picture, i*lane.Count, y)
		middle := shading.Luma(own.Color())
		sides := lane.Vec4{X: luma(0, -1), Y: luma(0, 1), Z: luma(-1, 0), W: luma(1, 0)}
		dst[i] = own
		if onEdge := shading.IsEdge(middle, sides); onEdge.Bits() != 0 {
			corners := lane.Vec4{X: luma(-1, -1), Y: luma(1, -1), Z: luma(-1, 1), W: luma(1, 1)}
			across, beyond := shading.CrossEdge(middle, sides, corners)
			e := edge{r.pixels(i, y), point{across.X.Round(), across.Y.Round()}, middle, beyond}
			back, ahead := e.follow(picture, r.picture, onEdge, -1), e.follow(picture, r.picture, onEdge, 1)
			neighbour := r.picture.at(picture, e.pixel.add(e.across)).Color()
			dst[i] = onEdge.SelectInt(shading.BlendEdge(own.Color(), neighbour, back, ahead, sides, corners).PackColor(), own)
		}
	}
}

// An edge lies between a pixel and its neighbour, which have these lumas.
type edge struct {
	pixel, across  point
	middle, beyond lane.Float
}

// follow returns the edge's end in one direction, for some lanes.
func (e edge) follow(picture []uint8, size extent, searching lane.Mask, direction float32) (end lane.Vec2) {
	for step := 0; step < shading.EdgeSteps && searching.Bits() != 0; step++ {
		distance := shading.SearchDistance(splat(step))
		reach, across := distance.Scale(direction), e.across.float()
		p := e.pixel.add(point{across.Y.Mul(reach).Round(), across.X.Mul(reach).Round()})
		sum := shading.Luma(size.at(picture, p).Color()).Add(shading.Luma(size.at(picture, p.add(e.across)).Color()))
		end = shading.FollowEdge(end, distance, sum, e.middle, e.beyond)
		searching = searching.AndNot(shading.HasEnded(end, e.middle, e.beyond))
	}
	return end
}
