package gltf

import (
	"cmp"
	"fmt"
)

// Limits bound what a file may cost. Zero means the default. Errors call them by these names.
type Limits struct {
	MaxBytes  int64 // Of side files, decoded data, and the meshes and nodes that will be built from it.
	MaxPixels int64 // In all the images together.
	MaxNodes  int   // In the file, and in all its scenes together.
	MaxDepth  int   // Nodes from a root to a leaf.
}

const (
	defaultMaxNodes = 4_000_000
	defaultMaxDepth = 1_000_000
)

// What the things that are built from a document take, roughly, in bytes.
const (
	vertexBytes    = 40 // With a normal and two pairs of texture coordinates.
	colorBytes     = 16
	influenceBytes = 96
	deltaBytes     = 16
	morphBytes     = 48  // For each vertex, of a target that moves them all.
	loneMorphBytes = 228 // For a vertex that a target moves without its neighbours.
	jointBytes     = 136
	partBytes      = 64
	nodeBytes      = 512
	propertyBytes  = 128
	matrixBytes    = 64
	instanceBytes  = 128
)

// A budget guards against decompression bombs. It is spent before memory is allocated. Checking a
// count against its bytes is not enough: an accessor with no bufferView has no bytes, any number of
// accessors, primitives or images may name the same ones, and any number of scenes the same nodes.
//
// A default budget grows with the size of the files, so that only a large file can cost much.
type budget struct {
	unit, option     string
	spent, limit     int64
	perByte, ceiling int64
}

// budgets holds all of a file's limits.
type budgets struct {
	bytes, pixels, nodes budget
	maxDepth             int
}

func newBudgets(l Limits) budgets {
	return budgets{
		bytes:    budget{unit: "bytes", option: "MaxBytes", limit: 256 << 20, perByte: 128, ceiling: 8 << 30}.withLimit(l.MaxBytes),
		pixels:   budget{unit: "pixels", option: "MaxPixels", limit: 1 << 27, perByte: 256, ceiling: 1 << 31}.withLimit(l.MaxPixels),
		nodes:    budget{unit: "nodes", option: "MaxNodes"}.withLimit(int64(cmp.Or(l.MaxNodes, defaultMaxNodes))),
		maxDepth: cmp.Or(l.MaxDepth, defaultMaxDepth),
	}
}

// withLimit replaces the default with a limit, unless that is zero.
func (b budget) withLimit(limit int64) budget {
	if limit != 0 {
		b.limit = limit
		b.ceiling = limit
	}
	return b
}

// growFor raises the default limits for a file of that many bytes.
func (b *budgets) growFor(size int64) {
	for _, growing := range []*budget{&b.bytes, &b.pixels} {
		growing.limit += min(growing.perByte*min(size, 1<<40), growing.ceiling-growing.limit)
	}
}

// spend takes count × size from the budget, if it has that much.
func (b *budget) spend(count, size int64) error {
	if size > 0 && count > (b.limit-b.spent)/size {
		return b.exceeded()
	}
	b.spent += count * size
	return nil
}

func (b *budget) exceeded() error {
	return fmt.Errorf("it takes the file past the limit of %d %s, which the option %s raises", b.limit, b.unit, b.option)
}

// spendBytes must succeed before count elements of size bytes each are allocated.
func (b *budgets) spendBytes(count, size int) error {
	if err := b.bytes.spend(int64(count), int64(size)); err != nil {
		return fmt.Errorf("%d elements are too many: %w", count, err)
	}
	return nil
}

// A Budget is what a decoded file has left of its limits, for what its extras add to it.
type Budget struct{ rest decoder }

// Spend charges nodes, and bytes besides theirs, to the budget.
func (b *Budget) Spend(nodes, bytes int) error {
	return cmp.Or(b.rest.nodes.spend(int64(nodes), 1), b.rest.bytes.spend(int64(nodes), nodeBytes), b.rest.bytes.spend(int64(bytes), 1))
}

// SpendOnTrees charges for another copy of some of the file's nodes, with their descendants.
func (b *Budget) SpendOnTrees(roots []int) error { return b.rest.spendOnScene(Scene{Nodes: roots}) }

// PropertyBytes returns about what a copy of one value of the extras takes.
func PropertyBytes(value any) int { return propertyBytes * int(1+countValues(value)) }
