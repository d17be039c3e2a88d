package draco

import "fmt"

// maxAttributes bounds how often a stream can make the decoder pass over its faces.
const maxAttributes = 255

// A valueCoding is the form in which an attribute's values are stored.
type valueCoding byte

const (
	generic    valueCoding = iota // The bytes of the data type.
	integer                       // Predicted integers.
	quantized                     // Predicted integers, on a grid over the range of the floats.
	octahedral                    // Two predicted integers for each unit vector.
)

// A storedAttribute is an attribute on its way out of the stream.
type storedAttribute struct {
	id         uint32
	isPosition bool
	dataType   dataType
	components int
	coding     valueCoding

	ordering *ordering
	portable []int32 // The values as integers. Other attributes are predicted from this form.
}

// A group is attributes that share an ordering. The specification calls it an attributes decoder.
type group struct {
	route      route
	attributes []storedAttribute
}

// A route decides an ordering. That of a sequential mesh is zero.
type route struct {
	table  *cornerTable
	method traversalMethod
}

// An attributeDecoder reads the values of groups in turn.
type attributeDecoder struct {
	*reader
	mesh      *connectivity
	orderings map[route]*ordering
	positions *storedAttribute // Nil until they are read in a form that can predict.
}

func readAttributes(r *reader, mesh *connectivity) ([]Attribute, error) {
	groups, count, err := readGroups(r, mesh)
	if err != nil {
		return nil, err
	}
	d := attributeDecoder{reader: r, mesh: mesh, orderings: map[route]*ordering{}}
	attributes := allocateStack[Attribute](r, count)
	for _, g := range groups {
		for i := range g.attributes {
			if err := d.readPortable(&g.attributes[i], g.route); err != nil {
				return nil, fmt.Errorf("attribute %d: %w", g.attributes[i].id, err)
			}
		}
		for _, a := range g.attributes {
			values, err := a.readFloats(r)
			if err != nil {
				return nil, fmt.Errorf("attribute %d: %w", a.id, err)
			}
			attributes = append(attributes, Attribute{ID: a.id, Components: a.components, Values: values})
		}
	}
	return attributes, r.err
}

// readGroups reads the descriptions of all attributes, and returns how many there are too.
func readGroups(r *reader, mesh *connectivity) (groups []group, total int, err error) {
	groups = allocate[group](r, int(r.byte()), 1)
	for i := 0; i < len(groups) && mesh.table != nil; i++ {
		groups[i].route, err = readRoute(r, mesh)
		if err != nil {
			return nil, 0, err
		}
	}
	for i := range groups {
		count := r.count()
		total += count
		if total > maxAttributes {
			return nil, 0, r.errorf("there are more than %d attributes", maxAttributes)
		}
		groups[i].attributes, err = readDescriptions(r, count)
		if err != nil {
			return nil, 0, err
		}
	}
	return groups, total, r.err
}

func readRoute(r *reader, mesh *connectivity) (route, error) {
	const perVertex = 0
	seamSet := int(r.byte())
	element := r.byte()
	method := traversalMethod(r.byte())
	switch {
	case element == perVertex:
		return route{mesh.table, method}, r.err
	case seamSet < len(mesh.cutTables):
		return route{mesh.cutTables[seamSet], method}, r.err
	}
	return route{}, r.errorf("seam set %d, but only %d sets", seamSet, len(mesh.cutTables))
}

func readDescriptions(r *reader, count int) ([]storedAttribute, error) {
	const position = 0
	attributes := allocate[storedAttribute](r, count, 1)
	for i := range attributes {
		a := &attributes[i]
		a.isPosition = r.byte() == position
		a.dataType = dataType(r.byte())
		a.components = int(r.byte())
		r.byte() // Whether integers are normalized, which glTF's accessor decides.
		a.id = r.varint()
	}
	for i := range attributes {
		a := &attributes[i]
		a.coding = valueCoding(r.byte())
		if !a.isSupported() {
			return nil, r.errorf("attribute %d: coding %d is not supported for %d components of data type %d",
				a.id, a.coding, a.components, a.dataType)
		}
	}
	return attributes, r.err
}

func (a *storedAttribute) isSupported() bool {
	if a.components == 0 || a.dataType.size() == 0 {
		return false
	}
	switch a.coding {
	case generic:
		return true
	case integer:
		return a.dataType != typeFloat32
	case quantized:
		return a.dataType == typeFloat32
	case octahedral:
		return a.dataType == typeFloat32 && a.components == 3
	}
	return false
}

// portableComponents returns how many integers a value is stored as.
func (a *storedAttribute) portableComponents() int {
	if a.coding == octahedral {
		return 2
	}
	return a.components
}

// readPortable sets the ordering of an attribute and its portable values.
func (d *attributeDecoder) readPortable(a *storedAttribute, along route) (err error) {
	a.ordering, err = d.ordering(along)
	if err != nil {
		return err
	}
	if a.coding == generic {
		a.portable = allocate[int32](d.reader, a.ordering.values, a.components)
		readUints(d.reader, a.portable, a.dataType.size())
		return d.err
	}
	err = readPredicted(d.reader, a, d.positions)
	if d.positions == nil && a.isPosition && a.portableComponents() == 3 {
		d.positions = a
	}
	return err
}

// ordering follows a route on first use. Attributes without seams often share one.
func (d *attributeDecoder) ordering(along route) (o *ordering, err error) {
	if o, ok := d.orderings[along]; ok {
		return o, nil
	}
	if along.table == nil {
		o, err = pointOrdering(d.reader, d.mesh.points)
	} else {
		o, err = traverse(d.reader, d.mesh, along.table, along.method)
	}
	d.orderings[along] = o
	return o, err
}
