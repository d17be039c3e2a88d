package postfx

import (
	"testing"

	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/lane/lanetest"
)

// A bench is one row of a pass over two small images, which are noise in places and blank in others.
type bench struct {
	lanetest.Source
	row           *row
	dst           []lane.Int
	picture, side []uint8
	y             int
}

func newBench(seed uint64) *bench {
	b := &bench{Source: lanetest.NewSource(seed)}
	b.row = lanetest.Fill(b.Source, new(row), 0, 1)
	b.row.picture, b.picture = b.image()
	b.row.side, b.side = b.image()
	b.dst = make([]lane.Int, (b.row.picture.width+lane.Count-1)/lane.Count)
	b.y = b.IntN(int(b.row.picture.height))
	return b
}

func (b *bench) image() (extent, []uint8) {
	size := extent{1 + b.Int32N(60), 1 + b.Int32N(9)}
	pixels := make([]uint8, 4*size.width*size.height)
	blank := uint8(255 * b.IntN(2))
	for i := range pixels {
		pixels[i] = blank
		if i/4%int(size.width) < 20 {
			pixels[i] = uint8(b.Uint32())
		}
	}
	return size, pixels
}

func (b *bench) columns() *[4]interpreter.Column {
	return lanetest.Fill(b.Source, new([4]interpreter.Column), -2, 40)
}

var kernelArguments = map[string]func(b *bench) []any{
	"halve":      func(b *bench) []any { return []any{b.dst, b.picture, b.row, b.y / 2, b.Bool()} },
	"enlarge":    func(b *bench) []any { return []any{b.dst, b.picture, b.side, b.row, b.y, b.Bool()} },
	"scanAcross": func(b *bench) []any { return []any{b.dst, b.picture, b.row, b.y, b.IntN(17)} },
	"scanDown":   func(b *bench) []any { return []any{b.dst, b.picture, b.side, b.row, b.y, b.IntN(17)} },
	"antialias":  func(b *bench) []any { return []any{b.dst, b.picture, b.row, b.y} },

	"locatePackets": func(b *bench) []any {
		return []any{new(interpreter.Column), new(interpreter.Column), 8 * b.IntN(99), b.y}
	},
	"fetch": func(b *bench) []any {
		c := b.columns()
		return []any{b.columns(), c[0][:1+b.IntN(len(c[0]))], &c[1], b.picture, b.row, b.IntN(20), b.Bool()}
	},
	"storePackets": func(b *bench) []any { return []any{new(rowPair), lanetest.Fill(b.Source, b.columns(), 0, 1)} },
}

func TestKernelsMatchTheirDescriptions(t *testing.T) {
	arguments := map[string]lanetest.Arguments{}
	for name, pick := range kernelArguments {
		arguments[name] = func(seed uint64) []any { return pick(newBench(seed)) }
	}
	lanetest.Check(t, kernels, arguments, 40)
}
