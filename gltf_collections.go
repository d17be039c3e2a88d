package facet

import (
	"fmt"
	"log/slog"
	"weak"

	"github.com/facet3d/facet/internal/blender"
)

// maxNesting is the most collections that can be inside one another.
const maxNesting = 1000

// A collection is a set of Blender's objects that empties can instance.
type collection struct {
	origin    Vector3
	indices   []int   // Its objects in this file,
	linked    []*Node // or else those in another library.
	expanding bool    // For detecting cycles.
}

// A placeholder is the empty that the add-on exports for an instance of a collection.
type placeholder struct {
	*Node
	extras blender.Node
}

// A collectionCache holds the collections and linked libraries that a loader has resolved.
type collectionCache struct {
	byName    map[string]*collection
	libraries map[string]*Library
	nesting   int // How many collections are being expanded.
}

// An objectIndex holds what Blender's objects became, by name. It is weak, since the game may move
// them from the library's scenes to its own.
type objectIndex map[string][]weak.Pointer[Node]

func (x objectIndex) set(name string, nodes ...*Node) { x[name] = convertEach(nodes, weak.Make[Node]) }

func (x objectIndex) get(name string) (nodes []*Node) {
	for _, pointer := range x[name] {
		if n := pointer.Value(); n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// buildTrees builds some of the file's nodes under root, with the collections that they instance. If
// objects is not nil, it records what each of root's children became, by name.
func (l *loader) buildTrees(root *Node, indices []int, objects objectIndex) {
	placeholders := l.addNodes(root, indices)
	l.bindSkins(root) // While there is only one copy of each bone.
	for n := root.first; n != nil && objects != nil; n = n.next {
		objects.set(n.name, n)
	}
	for _, p := range placeholders {
		top := p.parent == root
		replacements := l.expand(p)
		if top && replacements != nil && objects != nil {
			objects.set(p.name, replacements...)
		}
	}
}

// expand replaces a placeholder with its collection's objects, and returns them. A placeholder that has
// children, is animated or is referred to stays instead, as their parent, and then expand returns nil.
func (l *loader) expand(p placeholder) (replacements []*Node) {
	c := l.collection(p)
	if c == nil {
		return nil
	}
	holder := l.buildCollection(c, p)
	stays := holder.first == nil || p.first != nil || p.linkedTo || l.extras.IsAnimated(int(p.source))
	holder.trs = p.trs
	holder.transformChanged()
	for n := holder.first; n != nil && l.spend("node", p.name, 0, p.properties.bytes()); n = holder.first {
		n.MoveVec(c.origin.Invert())
		l.inherit(p, n)
		world := n.Transform()
		n.unlink()
		if stays {
			p.link(n, nil)
			continue
		}
		n.SetWorldTransform(world)
		p.parent.link(n, p.Node)
		replacements = append(replacements, n)
	}
	if !stays {
		p.unlink()
	}
	return replacements
}

// buildCollection returns a node that holds a copy of each of a collection's objects.
func (l *loader) buildCollection(c *collection, p placeholder) *Node {
	holder := NewNode("")
	switch {
	case c.expanding:
		l.fail("node", p.name, fmt.Errorf("collection %q instances itself", p.extras.CollectionName()))
	case l.collections.nesting == maxNesting:
		l.fail("node", p.name, fmt.Errorf("its collections are nested more than %d deep", maxNesting))
	case l.fail("node", p.name, l.budget.SpendOnTrees(c.indices)):
	default:
		c.expanding = true
		l.collections.nesting++
		l.buildTrees(holder, c.indices, nil)
		c.expanding = false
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

// inherit gives an instanced object its placeholder's name, properties, visibility and sector type.
func (l *loader) inherit(p placeholder, n *Node) {
	if l.extras.Settings.RenameInstances {
		n.name = p.name
	}
	for name, property := range p.properties.byName {
		n.properties.Add(name).Set(cloneValue(property.value))
	}
	if p.hidden {
		n.SetVisible(false, true)
	}
	if p.hidesSubtree && !l.extras.IsAnimated(int(p.source)) { // One that is animated stays, and hides them itself.
		n.SetSubtreeVisible(false)
	}
	if p.extras.OverridesSectorType() {
		sectorType, _ := p.extras.SectorType()
		for d := range n.subtree {
			d.SetSectorType(sectorTypes[sectorType])
		}
	}
}

// collection returns the one that a placeholder instances, or nil.
func (l *loader) collection(p placeholder) *collection {
	if l.err != nil {
		return nil
	}
	name := p.extras.CollectionName()
	if name == "" {
		return nil
	}
	if l.collections.byName == nil {
		l.collections.byName = map[string]*collection{}
		l.collections.libraries = map[string]*Library{}
	}
	if l.collections.byName[name] == nil {
		l.collections.byName[name] = l.resolveCollection(l.extras.Collection(name), p)
	}
	return l.collections.byName[name]
}

// resolveCollection finds a collection's objects, in this file or in a linked library.
func (l *loader) resolveCollection(source blender.Collection, p placeholder) *collection {
	c := &collection{origin: source.Origin}
	path := source.Path
	library := l.linkedLibrary(path)
	if path != "" && library == nil {
		l.warnOnce("an instance's collection is in another file, which DependentLibraryResolver did not supply", "node", p.name, slog.String("path", path))
		return c
	}
	for _, name := range source.Objects {
		if library != nil {
			if found := blender.LookUp(library.objectsNamed, name); found != nil {
				c.linked = append(c.linked, found...)
				continue
			}
		} else if found := blender.LookUp(l.extras.ObjectsNamed, name); found != nil {
			c.indices = append(c.indices, found...)
			continue
		}
		l.warnOnce("an object of an instance's collection is missing", "node", p.name, slog.String("object", name))
	}
	return c
}

// objectsNamed returns what one of Blender's objects became. A search by name is only the fallback:
// instances of the object may share its name, and an object that was an instance may have lost it.
func (l *Library) objectsNamed(name string) []*Node {
	if found := l.objects.get(name); found != nil {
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
