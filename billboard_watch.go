package facet

import "slices"

// watchedPerRender bounds the cost of a billboardWatch, to some microseconds.
const watchedPerRender = 1024

// A billboardWatch notices when one of a scene's meshes starts or stops being a billboard, which
// happens through plain fields, and has its models take new bounds. So only billboards have the
// loose bounds that turning needs. It looks at distinct meshes, not at models, and takes them in
// turns if there are very many.
type billboardWatch struct {
	entries  []watchEntry
	slots    map[watched]int
	next     int
	swinging int // How many entries swing.
}

// watched is a mesh, or else the template of an Instances node.
type watched struct {
	mesh      *Mesh
	instances *Instances
}

type watchEntry struct {
	watched
	swings bool
}

func (w *billboardWatch) add(subject watched) {
	if w.slots == nil {
		w.slots = map[watched]int{}
	}
	w.slots[subject] = len(w.entries)
	w.entries = append(w.entries, watchEntry{watched: subject})
}

func (w *billboardWatch) remove(subject watched) {
	slot := w.slots[subject]
	last := len(w.entries) - 1
	if w.entries[slot].swings {
		w.swinging--
	}
	w.entries[slot], w.slots[w.entries[last].watched] = w.entries[last], slot
	w.entries = slices.Delete(w.entries, last, last+1)
	delete(w.slots, subject)
}

// watchBillboards takes the watch's next turn, and reports whether the scene has any billboards.
func (s *Scene) watchBillboards() bool {
	w := &s.billboards
	for range min(len(w.entries), watchedPerRender) {
		w.next++
		if w.next >= len(w.entries) {
			w.next = 0
		}
		e := &w.entries[w.next]
		swings := e.mesh != nil && e.mesh.hasBillboard() || e.instances != nil && e.instances.template.watchBillboards()
		if swings == e.swings {
			continue
		}
		e.swings = swings
		if swings {
			w.swinging++
		} else {
			w.swinging--
		}
		if e.mesh != nil { // A template tells its owner by itself.
			for _, model := range s.meshes[e.mesh].models {
				model.boundsChanged()
			}
		}
	}
	return w.swinging > 0
}
