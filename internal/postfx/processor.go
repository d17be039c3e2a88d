package postfx

import (
	"image"
	"math"
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/parallel"
)

// A Source has the images that a plan starts from, in packed rows.
type Source interface {
	Read(Image) *image.RGBA
	AppendDepth(dst []float32) []float32
}

// A Processor runs plans on the CPU, in bands of rows. The zero value is ready.
type Processor struct {
	scratch map[Image]*image.RGBA
	workers []*worker
	pool    parallel.Pool

	// These are of the pass that is running.
	pass          *Pass
	dst           *image.RGBA
	picture, side []uint8
	depth         []float32
	far           float32
}

const bandRows = 16

// A worker is one goroutine's memory.
type worker struct {
	rows [2][]lane.Int // A kernel fills whole vectors, so it cannot write to an image's own rows.
	user userStage
}

// Run returns the plan's result, which the next call overwrites.
func (p *Processor) Run(plan *Plan, source Source) *image.RGBA {
	result := plan.Result()
	p.far = plan.Far
	p.depth = p.depth[:0]
	for i := range plan.Passes {
		p.pass = &plan.Passes[i]
		p.dst = p.image(p.pass.Dst, source)
		p.picture = p.image(p.pass.Picture, source).Pix
		p.side = nil
		if p.pass.Side.Role != None {
			p.side = p.image(p.pass.Side, source).Pix
		}
		if p.pass.ReadsDepth && len(p.depth) == 0 {
			p.depth = source.AppendDepth(p.depth)
		}
		bands := (p.pass.Dst.Size.Y + bandRows - 1) / bandRows
		p.reserve(parallel.Workers(bands))
		p.pool.Run(p, bands, parallel.Workers(bands))
	}
	p.pass = nil
	return p.image(result, source)
}

func (p *Processor) image(name Image, source Source) *image.RGBA {
	if name.Role != Scratch {
		return source.Read(name)
	}
	if p.scratch == nil {
		p.scratch = map[Image]*image.RGBA{}
	}
	if p.scratch[name] == nil {
		p.scratch[name] = image.NewRGBA(image.Rectangle{Max: name.Size})
	}
	return p.scratch[name]
}

// reserve readies so many workers for the pass.
func (p *Processor) reserve(workers int) {
	for len(p.workers) < workers {
		p.workers = append(p.workers, &worker{})
	}
	vectors := (p.pass.Dst.Size.X + lane.Count - 1) / lane.Count
	for _, w := range p.workers[:workers] {
		for i, row := range w.rows {
			if cap(row) < vectors {
				row = make([]lane.Int, vectors)
			}
			w.rows[i] = row[:vectors]
		}
		if p.pass.Kind == UserEffect {
			w.user.load(p)
		}
	}
}

// Do fills one band.
func (p *Processor) Do(number, band int) {
	w := p.workers[number]
	end := min((band+1)*bandRows, p.pass.Dst.Size.Y)
	for y := band * bandRows; y < end; y++ {
		if p.pass.Kind != UserEffect {
			p.filterRow(w.rows[y%2], y)
		} else if y%2 == 0 {
			w.user.shadeRows(&w.rows, y)
		}
		copy(p.dst.Pix[y*p.dst.Stride:][:p.dst.Stride], bytesOf(w.rows[y%2]))
	}
}

func bytesOf[T lane.Int | float32](s []T) []uint8 {
	return unsafe.Slice((*uint8)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

func (p *Processor) filterRow(dst []lane.Int, y int) {
	r := row{picture: extentOf(p.pass.Picture), side: extentOf(p.pass.Side), amount: p.pass.Amount, color: p.pass.Color}
	reach := int(math.Ceil(float64(r.amount)))
	switch p.pass.Kind {
	case HalveGlow, HalveBloom:
		halve(dst, p.picture, &r, y, p.pass.Kind == HalveGlow)
	case SpreadBloom, AddBloom:
		enlarge(dst, p.picture, p.side, &r, y, p.pass.Kind == AddBloom)
	case ScanAcross:
		scanAcross(dst, p.picture, &r, y, reach)
	case ScanDown:
		scanDown(dst, p.picture, p.side, &r, y, reach)
	default:
		antialias(dst, p.picture, &r, y)
	}
}
