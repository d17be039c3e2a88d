package navgrid

// An openEntry is a node that awaits expansion.
type openEntry struct {
	estimate float64 // A*'s f: the cost so far plus the heuristic.
	node     int32
}

// An openList is A*'s priority queue, as a binary min-heap. container/heap would allocate for each entry.
type openList []openEntry

func (l *openList) push(e openEntry) {
	heap := append(*l, e)
	i := len(heap) - 1
	for ; i > 0 && e.estimate < heap[(i-1)/2].estimate; i = (i - 1) / 2 { // Sift up.
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
	*l = heap
}

// pop removes the entry with the lowest estimate, and returns its node.
func (l *openList) pop() int32 {
	heap := *l
	size := len(heap) - 1
	first := heap[0]
	last := heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 { // Sift down.
		if child+1 < size && heap[child+1].estimate < heap[child].estimate {
			child++
		}
		if last.estimate <= heap[child].estimate {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = last
	*l = heap[:size]
	return first.node
}
