package gltf

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A location is an offset into a bufferView.
type location struct {
	BufferView *int
	ByteOffset int
}

type accessorJSON struct {
	named
	location
	ComponentType componentType
	Normalized    bool
	Count         int
	Type          string
	Sparse        *sparseJSON

	// If it has been added for a compressed primitive, these are its components, and the accessor in the file.
	decompressed []float32
	standsFor    int
}

type sparseJSON struct {
	Count   int
	Indices struct {
		location
		ComponentType componentType
	}
	Values location
}

// An accessor is an accessorJSON whose type, component type and count make sense.
type accessor struct {
	accessorJSON
	index int
	width int // Components in an element.
}

func (a accessor) wrapError(err error) error {
	if a.decompressed != nil {
		a.index = a.standsFor
	}
	return wrapError("accessor", a.index, a.Name, err)
}

func (a accessor) readFloats(dst []float32, src []byte) {
	a.ComponentType.readFloats(dst, src, a.Normalized)
}

// accessor looks up an accessor, which must have one of the given types.
func (d *decoder) accessor(index int, types ...string) (accessor, error) {
	if err := checkIndex("accessor", index, len(d.file.Accessors)); err != nil {
		return accessor{}, err
	}
	a := accessor{accessorJSON: d.file.Accessors[index], index: index}
	a.width = 1 + slices.Index([]string{"SCALAR", "VEC2", "VEC3", "VEC4"}, a.Type)
	if a.Type == "MAT4" {
		a.width = 16
	}
	switch {
	case !slices.Contains(types, a.Type):
		return a, a.wrapError(fmt.Errorf("type %q, not %s", a.Type, strings.Join(types, " or ")))
	case a.ComponentType.size() == 0:
		return a, a.wrapError(fmt.Errorf("unknown componentType %d", a.ComponentType))
	case a.Count < 1:
		return a, a.wrapError(fmt.Errorf("count %d is not positive", a.Count))
	}
	return a, nil
}

type floatsKey struct {
	accessor   int
	normalized bool // Colours are normalized whatever their accessor says.
}

// floats returns an accessor's components, all finite. Callers share the slice.
func (d *decoder) floats(a accessor) ([]float32, error) {
	key := floatsKey{a.index, a.Normalized && a.ComponentType != typeFloat32}
	if values, ok := d.floatArrays[key]; ok {
		return values, nil
	}
	values, err := d.readFloats(a)
	if err != nil {
		return nil, a.wrapError(err)
	}
	if i := slices.IndexFunc(values, notFinite); i >= 0 {
		return nil, a.wrapError(fmt.Errorf("element %d holds %v", i/a.width, values[i]))
	}
	d.floatArrays[key] = values
	return values, nil
}

func (d *decoder) readFloats(a accessor) ([]float32, error) {
	if a.decompressed != nil {
		return d.dracoFloats(a)
	}
	return readAccessor(d, a, a.readFloats)
}

// floatsOfType is floats for an accessor that must have the given type.
func (d *decoder) floatsOfType(index int, elementType string) ([]float32, error) {
	a, err := d.accessor(index, elementType)
	if err != nil {
		return nil, err
	}
	return d.floats(a)
}

func notFinite(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }

// indices returns the contents of an accessor of unsigned scalars. Callers share the slice.
func (d *decoder) indices(index int) ([]uint32, error) {
	if values, ok := d.indexArrays[index]; ok {
		return values, nil
	}
	a, err := d.accessor(index, "SCALAR")
	if err != nil {
		return nil, err
	}
	if !a.ComponentType.unsigned() {
		return nil, a.wrapError(fmt.Errorf("componentType %d is not an unsigned integer", a.ComponentType))
	}
	values, err := readAccessor(d, a, a.ComponentType.readUints)
	if err != nil {
		return nil, a.wrapError(err)
	}
	d.indexArrays[index] = values
	return values, nil
}

// A reader fills dst from the packed components at the start of src.
type reader[T float32 | uint32] func(dst []T, src []byte)

// readAccessor decodes an accessor: its view or else zeros, and then its sparse replacements.
func readAccessor[T float32 | uint32](d *decoder, a accessor, read reader[T]) (values []T, err error) {
	var dense elements
	if a.BufferView != nil {
		if dense, err = d.elements(a.location, a.Count, a.width*a.ComponentType.size()); err != nil {
			return nil, err
		}
	}
	if err := d.spendBytes(a.Count, 4*a.width); err != nil {
		return nil, err
	}
	values = make([]T, a.Count*a.width)
	switch {
	case a.BufferView == nil:
	case dense.packed():
		read(values, dense.data)
	default:
		for i := range a.Count {
			read(values[i*a.width:][:a.width], dense.at(i))
		}
	}
	err = d.visitSparse(a, func(index uint32, src []byte) { read(values[int(index)*a.width:][:a.width], src) })
	return values, err
}

// visitSparse calls visit with the index and the bytes of each of an accessor's sparse replacements, if it has any.
func (d *decoder) visitSparse(a accessor, visit func(index uint32, src []byte)) error {
	if a.Sparse == nil {
		return nil
	}
	count := a.Sparse.Count
	indexType := a.Sparse.Indices.ComponentType
	if count < 1 || count > a.Count {
		return fmt.Errorf("sparse: count %d is not between 1 and %d", count, a.Count)
	}
	if !indexType.unsigned() {
		return fmt.Errorf("sparse: indices: componentType %d is not an unsigned integer", indexType)
	}
	indices, err := d.elements(a.Sparse.Indices.location, count, indexType.size())
	if err != nil {
		return fmt.Errorf("sparse: indices: %w", err)
	}
	replacements, err := d.elements(a.Sparse.Values, count, a.width*a.ComponentType.size())
	if err != nil {
		return fmt.Errorf("sparse: values: %w", err)
	}
	for i := range count {
		var index [1]uint32
		indexType.readUints(index[:], indices.at(i))
		if int64(index[0]) >= int64(a.Count) {
			return fmt.Errorf("sparse: index %d, but only %d elements", index[0], a.Count)
		}
		visit(index[0], replacements.at(i))
	}
	return nil
}

// elements are evenly spaced runs of size bytes, known to lie within data.
type elements struct {
	data         []byte
	size, stride int
}

func (e elements) packed() bool { return e.stride == e.size }

func (e elements) at(i int) []byte { return e.data[i*e.stride:] }

// elements finds count elements of size bytes each. The count must be positive.
func (d *decoder) elements(at location, count, size int) (elements, error) {
	data, stride, err := d.view(at.BufferView)
	if err != nil {
		return elements{}, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return elements{}, fmt.Errorf("elements of %d bytes, but bufferView %d has byteStride %d", size, *at.BufferView, stride)
	}
	// Dividing, where one might multiply, keeps huge numbers from overflowing.
	lastStart := len(data) - size
	if at.ByteOffset < 0 || at.ByteOffset > lastStart || count-1 > (lastStart-at.ByteOffset)/stride {
		return elements{}, fmt.Errorf("%d elements of %d bytes at offset %d do not fit the %d bytes of bufferView %d",
			count, size, at.ByteOffset, len(data), *at.BufferView)
	}
	return elements{data[at.ByteOffset:], size, stride}, nil
}
