package facet

import (
	"fmt"

	"github.com/facet3d/facet/internal/gltf"
)

// What extras can ask for more of takes about this many bytes.
const (
	linkBytes     = 96
	materialBytes = 512
	copyBytes     = 128 // A joint of a skin, or a copy in an Instances node.
)

// fail keeps the first error of a load, and reports whether there has been one.
func (l *loader) fail(kind, name string, err error) bool {
	if l.err == nil && err != nil {
		l.err = fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return l.err != nil
}

// spend reports whether an item may have so many more nodes, and bytes besides. If not, the load fails.
func (l *loader) spend(kind, name string, nodes, bytes int) bool {
	return !l.fail(kind, name, l.budget.Spend(nodes, bytes))
}

func meshBytes(m *Mesh) int {
	bytes := len(m.VertexPositions)*(40+16*len(m.VertexColors)) + m.properties.bytes()
	for _, part := range m.MeshParts {
		bytes += 64 + 4*len(part.Indices)
	}
	return bytes
}

func (p *Properties) bytes() (bytes int) {
	for _, property := range p.byName {
		bytes += gltf.PropertyBytes(property.value)
	}
	return bytes
}

// cloneCost returns what a clone of a tree takes.
func cloneCost(root *Node) (nodes, bytes int) {
	for n := range root.subtree {
		nodes = nodes + 1
		bytes = bytes + n.properties.bytes()
		switch k := n.kind.(type) {
		case *GridPoint:
			bytes += linkBytes * len(k.connections)
		case *Instances:
			bytes += copyBytes * k.Len()
		case *Model:
			if k.deformer != nil {
				bytes += copyBytes * len(k.deformer.skin)
			}
			if k.mesh != nil && k.mesh.Unique {
				bytes += meshBytes(k.mesh)
			}
		}
	}
	return nodes, bytes
}
