package facet

import (
	"iter"
	"maps"
	"math"
	"reflect"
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

// A Property is one value of any type. Its As methods convert between all types of number, and give
// zero for a value that is something else. All its methods can be called on nil.
type Property struct{ value any }

// Set stores a value. On a nil property it only logs a warning: use [Properties.Add] to create one.
func (p *Property) Set(value any) {
	if p == nil {
		warn("a property that does not exist was set; create it with Properties.Add")
		return
	}
	p.value = value
}

// Value returns the value as it was stored.
func (p *Property) Value() any {
	if p == nil {
		return nil
	}
	return p.value
}

// number returns a value of any numeric type.
func number(value any) (x float64, ok bool) {
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

// numbers returns a file's list of up to four numbers, and its length. Anything else has length 0.
func (p *Property) numbers() (parts [4]float32, count int) {
	list, _ := p.Value().([]any)
	for i, item := range list {
		x, ok := number(item)
		if !ok || i == len(parts) {
			return [4]float32{}, 0
		}
		parts[i] = float32(x)
	}
	return parts, len(list)
}

// IsFloat64 reports whether the value is a number of any type.
func (p *Property) IsFloat64() bool {
	_, ok := number(p.Value())
	return ok
}

// AsFloat64 returns a number. True counts as 1.
func (p *Property) AsFloat64() float64 {
	if p.Value() == true {
		return 1
	}
	x, _ := number(p.Value())
	return x
}

// AsFloat32 is AsFloat64, rounded.
func (p *Property) AsFloat32() float32 { return float32(p.AsFloat64()) }

// IsInt reports whether the value is a whole number of any type. A file's integers arrive as float64.
func (p *Property) IsInt() bool { return p.IsFloat64() && math.Mod(p.AsFloat64(), 1) == 0 }

// AsInt returns a number without its fraction, or the nearest int if it is too large for one.
func (p *Property) AsInt() int {
	v := reflect.ValueOf(p.Value())
	x := p.AsFloat64()
	switch {
	case v.CanInt(): // A float64 would lose the low bits.
		return int(max(math.MinInt, min(v.Int(), math.MaxInt)))
	case v.CanUint():
		return int(min(v.Uint(), math.MaxInt))
	case math.IsNaN(x):
		return 0
	case x >= math.MaxInt:
		return math.MaxInt
	default:
		return int(max(x, math.MinInt))
	}
}

// IsBool reports whether the value is a bool.
func (p *Property) IsBool() bool { return p.Value() == true || p.Value() == false }

// AsBool returns a bool. A number is true unless it is 0, since Blender writes some checkboxes so.
func (p *Property) AsBool() bool { return p.AsFloat64() != 0 }

// IsString reports whether the value is a string.
func (p *Property) IsString() bool {
	_, ok := p.Value().(string)
	return ok
}

// AsString returns a string.
func (p *Property) AsString() string {
	text, _ := p.Value().(string)
	return text
}

// IsColor reports whether the value is a Color, or a file's list of three or four numbers.
func (p *Property) IsColor() bool {
	_, ok := p.Value().(Color)
	_, count := p.numbers()
	return ok || count >= 3
}

// AsColor returns a Color. A file's list is taken to be linear, as Blender writes a colour.
func (p *Property) AsColor() Color {
	switch c, count := p.numbers(); count {
	case 3:
		return NewColorFromLinear(c[0], c[1], c[2], 1)
	case 4:
		return NewColorFromLinear(c[0], c[1], c[2], c[3])
	}
	c, _ := p.Value().(Color)
	return c
}

func (p *Property) vector() (v Vector3, ok bool) {
	switch value := p.Value().(type) {
	case Vector3:
		return value, true
	case Vector2:
		return Vector3{X: value.X, Y: value.Y}, true
	}
	if c, count := p.numbers(); count == 2 || count == 3 {
		return NewVector3(c[0], c[1], c[2]), true
	}
	return Vector3{}, false
}

// IsVector reports whether the value is a Vector3, a Vector2, or a file's list of two or three numbers.
func (p *Property) IsVector() bool {
	_, ok := p.vector()
	return ok
}

// AsVector returns a vector. A file's list keeps its order, so one from Blender has Z up.
func (p *Property) AsVector() Vector3 {
	v, _ := p.vector()
	return v
}

// equals reports whether the property exists and has that value. Numbers are equal across types.
func (p *Property) equals(value any) bool {
	other := &Property{value}
	_, otherIsFloat32 := value.(float32)
	_, thisIsFloat32 := p.Value().(float32)
	switch {
	case !p.IsFloat64() || !other.IsFloat64():
		return p != nil && reflect.DeepEqual(p.value, value)
	case otherIsFloat32 || thisIsFloat32:
		return p.AsFloat32() == other.AsFloat32()
	default:
		return p.AsFloat64() == other.AsFloat64() && p.AsInt() == other.AsInt()
	}
}
