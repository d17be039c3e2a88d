package facet

import (
	"fmt"
	"log/slog"
	"strings"

	"github.com/facet3d/facet/internal/blender"
)

// maxNesting is the most collections that can be inside one another.
const maxNesting = 1000

// A collection is a set of Blender's objects that empties can stand for.
type collection struct {
	origin  Vector3
	numbers []int   // Its objects in this file,
	linked  []*Node // or else those in another library.
	open    bool    // It is being expanded.
}

// A placeholder is the empty that the add-on exports for an instance of a collection.
type placeholder struct {
	*Node
	fields blender.Fields
}

// collections is what a loader has found out in order to expand them.
type collections struct {
	byName    map[string]*collection
	objects   map[string]int // Node numbers, by the names that collections may know them by.
	animated  map[int32]bool
	libraries map[string]*Library
	nesting   int
}

// buildTrees builds some of the file's nodes under root, with the collections that they instance. If
// objects is not nil, it learns what each of root's children became, by name.
func (l *loader) buildTrees(root *Node, numbers []int, objects map[string][]*Node) {
	placeholders := l.addNodes(root, numbers)
	l.bindSkins(root) // While there is only one copy of each bone.
	for n := root.first; n != nil && objects != nil; n = n.next {
		objects[n.name] = []*Node{n}
	}
	for _, p := range placeholders {
		top := p.parent == root
		if heirs := l.expand(p); top && heirs != nil && objects != nil {
			objects[p.name] = heirs
		}
	}
}

// expand puts a collection's objects in a placeholder's place, and returns them. But one that has work
// of its own to do stays, as their parent.
func (l *loader) expand(p placeholder) (heirs []*Node) {
	c := l.collection(p)
	if c == nil {
		return nil
	}
	holder := l.buildCollection(c, p)
	stays := holder.first == nil || p.first != nil || p.linkedTo || l.collections.animated[p.source]
	holder.trs = p.trs
	holder.transformChanged()
	for n := holder.first; n != nil && l.spend("node", p.name, 0, p.properties.bytes()); n = holder.first {
		n.MoveVec(c.origin.Invert())
		l.passOn(p, n)
		placed := n.Transform()
		n.unlink()
		if stays {
			p.link(n, nil)
			continue
		}
		n.SetWorldTransform(placed)
		p.parent.link(n, p.Node)
		heirs = append(heirs, n)
	}
	if !stays {
		p.unlink()
	}
	return heirs
}

// buildCollection returns a node that holds a copy of each of a collection's objects.
func (l *loader) buildCollection(c *collection, p placeholder) *Node {
	holder := NewNode("")
	switch {
	case c.open:
		l.fail("node", p.name, fmt.Errorf("collection %q instances itself", p.fields.Text("t3dInstanceCollection__")))
	case l.collections.nesting == maxNesting:
		l.fail("node", p.name, fmt.Errorf("its collections are nested more than %d deep", maxNesting))
	case l.fail("node", p.name, l.budget.SpendOnTrees(c.numbers)):
	default:
		c.open = true
		l.collections.nesting++
		l.buildTrees(holder, c.numbers, nil)
		c.open = false
		l.collections.nesting--
	}
	for _, original := range c.linked {
		if nodes, bytes := cloneCost(original); !l.spend("node", p.name, nodes, bytes) {
			break
		}
		holder.link(original.Clone().base(), nil)
	}
	return holder
}

// passOn gives an instanced object what its placeholder says of it.
func (l *loader) passOn(p placeholder, n *Node) {
	if l.addOn.renames {
		n.name = p.name
	}
	for name, property := range p.properties.byName {
		n.properties.Add(name).Set(cloneValue(property.value))
	}
	if p.hidden {
		n.SetVisible(false, true)
	}
	if p.fields.Bool("t3dSectorTypeOverride__", false) {
		for d := range n.subtree {
			d.SetSectorType(sectorField(p.fields))
		}
	}
}

// collection returns the one that a placeholder stands for, or nil.
func (l *loader) collection(p placeholder) *collection {
	name := p.fields.Text("t3dInstanceCollection__")
	all := l.addOn.data.Object("t3dCollections__")
	if l.err != nil || name == "" {
		return nil
	}
	if !all.Has(name) {
		l.warnOnce("an instance's collection is not in the file", "node", p.name, slog.String("collection", name))
		return nil
	}
	if l.collections.byName == nil {
		l.indexObjects()
	}
	if l.collections.byName[name] == nil {
		l.collections.byName[name] = l.readCollection(all.Object(name), p)
	}
	return l.collections.byName[name]
}

func (l *loader) indexObjects() {
	x := collections{byName: map[string]*collection{}, objects: map[string]int{}, animated: map[int32]bool{}, libraries: map[string]*Library{}}
	for i := range l.Nodes {
		x.objects[l.Nodes[i].Name] = i
	}
	for _, scene := range l.Scenes { // A bone may share an object's name, but is never a root.
		for _, i := range scene.Nodes {
			x.objects[l.Nodes[i].Name] = i
		}
	}
	for _, a := range l.Animations {
		for _, c := range a.Channels {
			x.animated[int32(c.Node)] = true
		}
	}
	l.collections = x
}

func (l *loader) readCollection(f blender.Fields, p placeholder) *collection {
	c := &collection{origin: blender.YUp(f.Vector("offset", Vector3{}))}
	path := f.FilePath("path")
	library := l.linkedLibrary(path)
	if path != "" && library == nil {
		l.warnOnce("an instance's collection is in another file, which DependentLibraryResolver did not supply", "node", p.name, slog.String("path", path))
		return c
	}
	for _, name := range f.Texts("objects") {
		if library != nil {
			if found := lookUp(library.objectsNamed, name); found != nil {
				c.linked = append(c.linked, found...)
				continue
			}
		} else if found := lookUp(l.objectsNamed, name); found != nil {
			c.numbers = append(c.numbers, found...)
			continue
		}
		l.warnOnce("an object of an instance's collection is missing", "node", p.name, slog.String("object", name))
	}
	return c
}

// lookUp finds an object by its name as older add-ons write it, or else as the newest does: "Scene:Path".
func lookUp[T any](find func(name string) []T, name string) []T {
	_, path, _ := strings.Cut(name, ":")
	for _, form := range [...]string{name, path, path[strings.LastIndexByte(path, '/')+1:]} {
		if found := find(form); found != nil && form != "" {
			return found
		}
	}
	return nil
}

func (l *loader) objectsNamed(name string) []int {
	if i, ok := l.collections.objects[name]; ok {
		return []int{i}
	}
	return nil
}

// objectsNamed returns what one of Blender's objects became. Its instances may have its name too, and
// if it was itself an instance, nothing need have.
func (l *Library) objectsNamed(name string) []*Node {
	if found := l.objects[name]; found != nil {
		return found
	}
	if n := l.FindNode(name); n != nil {
		return []*Node{n.base()}
	}
	return nil
}

func (l *loader) linkedLibrary(path string) *Library {
	library, asked := l.collections.libraries[path]
	if resolve := l.options.DependentLibraryResolver; !asked && path != "" && resolve != nil {
		library = resolve(path)
		l.collections.libraries[path] = library
	}
	return library
}
