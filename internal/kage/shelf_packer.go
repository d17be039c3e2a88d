//go:build !headless

package kage

import "image"

// A shelfPacker lays rectangles out in rows, by the shelf first-fit algorithm.
type shelfPacker struct {
	size    image.Point
	shelves []image.Rectangle // What is left of each.
}

func (p *shelfPacker) reset(size image.Point) { p.size, p.shelves = size, p.shelves[:0] }

// height returns how many rows the shelves take.
func (p *shelfPacker) height() int {
	if len(p.shelves) == 0 {
		return 0
	}
	return p.shelves[len(p.shelves)-1].Max.Y
}

// place puts a block on the first shelf that has room, or on a new one, and reports whether it could.
func (p *shelfPacker) place(b *block) bool {
	b.placed, b.written = true, false
	for i := range p.shelves {
		if free := &p.shelves[i]; b.size.X <= free.Dx() && b.size.Y <= free.Dy() {
			b.corner = free.Min
			free.Min.X += b.size.X
			return true
		}
	}
	b.corner = image.Pt(0, p.height())
	b.placed = b.area().In(image.Rectangle{Max: p.size})
	if b.placed {
		p.shelves = append(p.shelves, image.Rectangle{Min: b.corner.Add(image.Pt(b.size.X, 0)), Max: image.Pt(p.size.X, b.area().Max.Y)})
	}
	return b.placed
}
