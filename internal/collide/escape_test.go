package collide

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A heap is a mover and an obstacle of a few pieces each, all of which are tested.
type heap struct{ mover, others []Shape }

func (h *heap) Deepest(offset Vec) Clash {
	clash := Clash{Offset: offset}
	for i := range h.mover {
		for k := range h.others {
			clash.Deepen(&h.mover[i], &h.others[k])
		}
	}
	return clash
}

// depth is the oracle's view of the same.
func (h *heap) depth(offset Vec) (deepest float64) {
	for _, mover := range h.mover {
		mover = mover.Moved(offset)
		for k := range h.others {
			if c, overlap := Overlap(&mover, &h.others[k]); overlap {
				deepest = max(deepest, c.Depth)
			}
		}
	}
	return deepest
}

func (d dice) heap(round int) *heap {
	onGrid := round%8 < 4
	h := &heap{mover: []Shape{d.shape(round%4, onGrid)}}
	if round%4 == 3 {
		h.mover = append(h.mover, d.shape(3, onGrid))
	}
	for range 2 + round%9 {
		h.others = append(h.others, d.shape(min(d.IntN(8), 3), onGrid).Moved(d.vec(onGrid).Scale(0.5)))
	}
	return h
}

// The oracle is a random search inside the answer's ball, which follows whatever is shallowest.
func TestNoShorterMoveEscapesFromAHeapOfShapes(t *testing.T) {
	const slack = 1e-7
	d, searches := dice{rand.New(rand.NewPCG(3, 3))}, 0
	var escaper Escaper
	for round := range 400 {
		h := d.heap(round)
		escaper.effort = math.MaxInt
		move := escaper.Escape(h, slack)
		if left := h.depth(move); !(left <= slack) || escaper.effort <= 0 {
			t.Fatalf("round %d: %v leaves a depth of %v, with an effort of %d to spare", round, move, left, escaper.effort)
		}
		if escaper.effort != math.MaxInt {
			searches++
		}
		reach := move.Length() * (1 - 2*tolerance)
		shallowest, least := Vec{}, math.Inf(1)
		for i := 0; i < 600 && reach > 0; i++ {
			try := d.vec(false).Scale(1.5 * reach)
			if i >= 300 {
				try = shallowest.Add(try.Scale(math.Pow(0.98, float64(i-250))))
			}
			try = try.Scale(min(reach/try.Length(), 1))
			if depth := h.depth(try); depth < least {
				shallowest, least = try, depth
			}
		}
		if least == 0 {
			t.Errorf("round %d: got %v, but %v is shorter", round, move, shallowest)
		}
	}
	if searches < 100 {
		t.Errorf("only %d heaps took a search", searches)
	}
}

// The two may differ only by a closed hollow, so the straight way out from the shorter move must be blocked.
func TestTheProofOfTheRimReachesTheShortestMoveFromAfar(t *testing.T) {
	const slack, plenty = 1e-7, 1 << 24
	d, overlaps, agreed := dice{rand.New(rand.NewPCG(4, 4))}, 0, 0
	for round := range 200 {
		h := d.heap(round)
		first := h.Deepest(Vec{})
		if first.Depth <= slack {
			continue
		}
		overlaps++
		shortest := new(Escaper).Escape(h, slack)
		e := Escaper{obstacle: h, slack: slack, best: Vec{X: 20}, cellar: cellar{hair: 1e-11}}
		deepest := e.remember(&first)
		e.proveRim(&deepest, first.Depth, plenty)
		if !(h.depth(e.best) <= slack) || e.effort <= 0 {
			t.Fatalf("round %d: %v leaves a depth of %v, with an effort of %d to spare", round, e.best, h.depth(e.best), e.effort)
		}
		if rim := e.best.Length()*(1-tolerance) - slack; shortest.Length() >= rim {
			agreed++
		} else if h.depth(shortest.Unit().Scale(rim)) == 0 {
			t.Errorf("round %d: got %v, but %v is shorter and leads to the open", round, e.best, shortest)
		}
	}
	if overlaps < 100 || agreed < overlaps*98/100 {
		t.Errorf("%d heaps overlap, and %d of them agree", overlaps, agreed)
	}
}
