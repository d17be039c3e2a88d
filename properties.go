package facet

import (
	"iter"
	"maps"
	"slices"
)

// Properties are named values that a game keeps on a node, scene, mesh, material or animation.
// Blender's custom properties arrive here. The zero value is empty.
type Properties struct{ byName map[string]*Property }

// Properties returns the node's own properties.
func (n *Node) Properties() *Properties { return &n.properties }

// Tags is another name for [Node.Properties].
func (n *Node) Tags() *Properties { return &n.properties }

// Properties returns the scene's own properties.
func (s *Scene) Properties() *Properties { return &s.properties }

// Properties returns the mesh's own properties.
func (m *Mesh) Properties() *Properties { return &m.properties }

// Properties returns the material's own properties.
func (m *Material) Properties() *Properties { return &m.properties }

// Properties returns the animation's own properties.
func (a *Animation) Properties() *Properties { return &a.properties }

// Get returns the property with that name, or nil. A nil property is safe to use, and reads as zero.
func (p *Properties) Get(name string) *Property { return p.byName[name] }

// Add returns the property with that name, which it first creates, with no value, if there is none.
func (p *Properties) Add(name string) *Property {
	if p.byName == nil {
		p.byName = map[string]*Property{}
	}
	if p.byName[name] == nil {
		p.byName[name] = &Property{}
	}
	return p.byName[name]
}

// Has reports whether there is a property for every one of the names.
func (p *Properties) Has(names ...string) bool {
	for _, name := range names {
		if p.byName[name] == nil {
			return false
		}
	}
	return true
}

// Remove deletes the property with that name, if there is one.
func (p *Properties) Remove(name string) { delete(p.byName, name) }

// Clear deletes every property.
func (p *Properties) Clear() { p.byName = nil }

// Count returns the number of properties.
func (p *Properties) Count() int { return len(p.byName) }

// All yields the properties in the order of their names.
func (p *Properties) All() iter.Seq2[string, *Property] {
	return func(yield func(string, *Property) bool) {
		for _, name := range slices.Sorted(maps.Keys(p.byName)) {
			if property := p.byName[name]; property != nil && !yield(name, property) {
				return
			}
		}
	}
}

// Clone returns a copy. Lists and tables from a file, which are []any and map[string]any, are copied
// too. Any other value is assigned, so the two share whatever it points to.
func (p *Properties) Clone() *Properties {
	clone := p.clone()
	return &clone
}

func (p *Properties) clone() (clone Properties) {
	for name, property := range p.byName {
		clone.Add(name).value = cloneValue(property.value)
	}
	return clone
}

func cloneValue(value any) any {
	switch value := value.(type) {
	case []any:
		list := slices.Clone(value)
		for i, item := range list {
			list[i] = cloneValue(item)
		}
		return list
	case map[string]any:
		table := maps.Clone(value)
		for key, item := range table {
			table[key] = cloneValue(item)
		}
		return table
	}
	return value
}
