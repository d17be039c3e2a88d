package pipeline

import "image"

// Bleed is alpha bleeding, or dilation, in place, if the usage needs it: a clear texel takes the mean colour of
// its visible neighbours. A bilinear filter reaches no farther, so it can then blend texels with straight alpha
// and show nothing of what was hidden.
func (u Usage) Bleed(img *image.NRGBA) {
	if !u.alpha {
		return
	}
	size := img.Rect.Size()
	for y := range size.Y {
		var rows [3][]uint8
		for i, row := range neighborhood(y, size.Y, u.repeatV) {
			rows[i] = img.Pix[row*img.Stride:][:4*size.X]
		}
		above, row, below := rows[0], rows[1], rows[2]
		anyAlpha := func(x int) uint8 { return above[4*x+3] | row[4*x+3] | below[4*x+3] }
		for x := range size.X {
			if row[4*x+3] != 0 {
				continue
			}
			left := max(x-1, 0)
			right := min(x+1, size.X-1)
			if left == x || right == x || anyAlpha(left)|anyAlpha(x)|anyAlpha(right) != 0 { // Most are far from any edge.
				bleedInto(row[4*x:], &rows, neighborhood(x, size.X, u.repeatU))
			}
		}
	}
}

// neighborhood returns an index with those on either side of it, as a filter finds them.
func neighborhood(i, size int, repeat bool) [3]int {
	if repeat && (i == 0 || i == size-1) {
		return [3]int{(i + size - 1) % size, i, (i + 1) % size}
	}
	return [3]int{max(i-1, 0), i, min(i+1, size-1)}
}

// bleedInto gives a texel the mean colour of 3×3 texels, weighted by alpha, unless all are clear.
func bleedInto(texel []uint8, rows *[3][]uint8, columns [3]int) {
	var r, g, b, weights uint32
	for _, row := range rows {
		for _, x := range columns {
			if weight := uint32(row[4*x+3]); weight != 0 {
				r += uint32(row[4*x]) * weight
				g += uint32(row[4*x+1]) * weight
				b += uint32(row[4*x+2]) * weight
				weights += weight
			}
		}
	}
	if weights != 0 {
		texel[0] = uint8((r + weights/2) / weights)
		texel[1] = uint8((g + weights/2) / weights)
		texel[2] = uint8((b + weights/2) / weights)
	}
}

// fillFromCoarser is the push of push-pull filling: a clear texel takes the colour of the next mip level. Trilinear
// filtering blends the two, and the coarser one's visible texels reach farther than bleeding does.
func fillFromCoarser(level, coarser *image.NRGBA) {
	size := level.Rect.Size()
	half := coarser.Rect.Size()
	for y := range size.Y {
		row := level.Pix[y*level.Stride:]
		coarserRow := coarser.Pix[min(y/2, half.Y-1)*coarser.Stride:]
		for x := range size.X {
			if row[4*x+3] == 0 {
				*(*[3]uint8)(row[4*x:]) = [3]uint8(coarserRow[4*min(x/2, half.X-1):])
			}
		}
	}
}

// An alphaHistogram counts a picture's texels by their alpha.
type alphaHistogram struct {
	counts [256]int64
	total  int64
}

func (h *alphaHistogram) count(img *image.NRGBA) {
	texels := img.Rect.Dx() * img.Rect.Dy()
	for i := range texels {
		h.counts[img.Pix[4*i+3]]++
	}
	h.total += int64(texels)
}

// impose keeps a mip level's alpha-test coverage, by histogram matching: its texels are ranked by alpha, and each
// takes the alpha of the same quantile of h. Scaling alpha would suit only one cutoff, and could not split an even
// level, such as a fine grating's. This suits any, and a line screen breaks the ties.
//
// The alphas are clamped to a range that has the cutoff in its middle. That changes no texel's test, and puts a
// filtered edge half-way between a texel that passes and one that fails.
func (h *alphaHistogram) impose(level *image.NRGBA, cutoff uint8) {
	const (
		ties    = 16    // The values of lineScreen.
		rowStep = 16411 // A prime greater than any height, so that it visits every row, and scatters the ties that are left.
	)
	size := level.Rect.Size()
	alpha := func(x, y int) *uint8 { return &level.Pix[y*level.Stride+4*x+3] }
	key := func(x, y int) int { return int(*alpha(x, y))*ties + lineScreen(x, y) }

	var ranks [256*ties + 1]int // A counting sort: the next rank for each key.
	for y := range size.Y {
		for x := range size.X {
			ranks[key(x, y)+1]++
		}
	}
	for k := 1; k < len(ranks); k++ {
		ranks[k] += ranks[k-1]
	}
	quantiles := h.quantiles(size.X * size.Y)
	least := uint8(max(2*int(cutoff)-256, 0))
	greatest := uint8(min(2*int(cutoff), 255))
	for i := range size.Y {
		y := i * rowStep % size.Y
		for x := range size.X {
			rank := &ranks[key(x, y)]
			*alpha(x, y) = min(max(quantiles[*rank], least), greatest)
			*rank++
		}
	}
}

// lineScreen is an ordered dither, from 0 to 15, that fills whole columns in turn. A line keeps its area under a
// bilinear filter and an alpha test, where each of Bayer's dots would lose two fifths.
func lineScreen(x, y int) int { return 4*[4]int{0, 2, 1, 3}[x&3] + y&3 }

// quantiles returns n alphas in rising order: the one in the middle of each nth of the histogram.
func (h *alphaHistogram) quantiles(n int) []uint8 {
	alphas := make([]uint8, 0, n)
	var below int64
	for alpha, count := range h.counts {
		below += count
		for end := int((below*int64(n) + h.total/2) / h.total); len(alphas) < end; {
			alphas = append(alphas, uint8(alpha))
		}
	}
	return alphas
}
