package blender

import (
	"github.com/facet3d/facet/internal/gltf"
	"log/slog"
	"strings"

	"github.com/facet3d/facet/geom"
)

// A Collection is a set of Blender's objects, which empties can instance.
type Collection struct {
	Origin  geom.Vector3 // The point that lands on an instance's origin.
	Path    string       // Of the .blend file that it is linked from, or "" for this one.
	Objects []string     // For [LookUp].
}

const instanceKey = "t3dInstanceCollection__"

// IsInstance reports whether the node is the empty that the add-on exports for a collection instance.
func (n *Node) IsInstance() bool { return n.f.has(instanceKey) }

// OverridesSectorType reports whether an instance gives its sector type to its collection's objects.
func (n *Node) OverridesSectorType() bool { return n.f.boolean("t3dSectorTypeOverride__", false) }

// CollectionName returns the name of the collection that the node instances, or "" if the file lacks it.
func (n *Node) CollectionName() string {
	name := n.f.text(instanceKey)
	if name != "" && !n.reader.collections().has(name) {
		n.warn("an instance's collection is not in the file", slog.String("collection", name))
		return ""
	}
	return name
}

func (r *Reader) collections() fields { return r.global.object("t3dCollections__") }

// Collection decodes the collection with a name.
func (r *Reader) Collection(name string) Collection {
	f := r.collections().object(name)
	return Collection{yUp(f.vector("offset", geom.Vector3{})), f.filePath("path"), f.texts("objects")}
}

// LookUp finds a collection's object by its name as older add-ons write it, or else as the newest
// does: "Scene:Path".
func LookUp[T any](find func(name string) []T, name string) []T {
	_, path, _ := strings.Cut(name, ":")
	for _, form := range [...]string{name, path, path[strings.LastIndexByte(path, '/')+1:]} {
		if found := find(form); found != nil && form != "" {
			return found
		}
	}
	return nil
}

// An objectIndex holds what only files with collections need to know of their nodes.
type objectIndex struct {
	byName   map[string]int
	animated map[int]bool
}

func (r *Reader) index() *objectIndex {
	if r.objects != nil {
		return r.objects
	}
	r.objects = &objectIndex{map[string]int{}, map[int]bool{}}
	for i := range r.doc.Nodes {
		r.objects.byName[r.doc.Nodes[i].Name] = i
	}
	for _, scene := range r.doc.Scenes { // A bone may share an object's name, but is never a root.
		for _, i := range scene.Nodes {
			r.objects.byName[r.doc.Nodes[i].Name] = i
		}
	}
	for _, a := range r.doc.Animations {
		for _, c := range a.Channels {
			if c.Node != gltf.None {
				r.objects.animated[c.Node] = true
			}
		}
	}
	return r.objects
}

// ObjectsNamed returns the index of the node that one of Blender's objects became, or nil.
func (r *Reader) ObjectsNamed(name string) []int {
	if i, ok := r.index().byName[name]; ok {
		return []int{i}
	}
	return nil
}

// IsAnimated reports whether any animation targets a node.
func (r *Reader) IsAnimated(node int) bool { return r.index().animated[node] }
