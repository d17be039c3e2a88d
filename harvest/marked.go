package harvest

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/facet3d/facet"
)

// GroupsIn makes a group for each node below root, or root itself, that has marked children, as
// [GroupFromChildren] does. They come in the order of the tree. On an error the tree is as it was.
func GroupsIn(root facet.INode) ([]*Group, error) {
	var parents []facet.INode
	for _, n := range append([]facet.INode{root}, root.SearchTree().INodes()...) {
		if !marked(n) && !n.SearchTree().SetMaxDepth(0).ByFunc(marked).Empty() {
			parents = append(parents, n)
		}
	}
	return convert(parents)
}

// GroupFromChildren turns the children of a node that have the custom property "harvest" into a group,
// whose Root replaces them. Children that look the same and have the same properties share a template.
//
//	harvest          On a child. If it is text, it names the template.
//	harvest_hp       Its hit points.
//	harvest_tools    The tools that work on it, such as "axe, saw".
//	harvest_drops    What it gives, such as "wood 2-4, apple".
//	harvest_stump    On one of its own children, which is shown instead of the rest once it is destroyed.
//	harvest_respawn  On the parent: the group's respawn time.
//
// A child without one of the three in the middle takes the parent's. On an error the tree is as it was.
func GroupFromChildren(parent facet.INode) (*Group, error) {
	groups, err := convert([]facet.INode{parent})
	if err != nil {
		return nil, err
	}
	return groups[0], nil
}

func isSet(p *facet.Property) bool { return p.AsBool() || p.IsString() }
func marked(n facet.INode) bool    { return isSet(n.Properties().Get("harvest")) }

func convert(parents []facet.INode) (groups []*Group, err error) {
	for _, parent := range parents {
		g, err := groupOf(parent)
		if err != nil {
			return nil, err
		}
		groups = append(groups, g)
	}
	for i, parent := range parents {
		parent.SearchTree().SetMaxDepth(0).ByFunc(marked).ForEach(facet.INode.Unparent)
		parent.AddChildren(groups[i].Root)
	}
	return groups, nil
}

func groupOf(parent facet.INode) (*Group, error) {
	g := NewGroup(parent.Name())
	templates := map[string]*Template{}
	if respawn := parent.Properties().Get("harvest_respawn"); respawn != nil && !respawn.IsFloat64() {
		return nil, fmt.Errorf("harvest: node %q: harvest_respawn must be a number of seconds", parent.Name())
	}
	g.RespawnTime = parent.Properties().Get("harvest_respawn").AsFloat32()
	for child := range parent.SearchTree().SetMaxDepth(0).ByFunc(marked).All() {
		t, err := rulesOf(child)
		if err != nil {
			return nil, fmt.Errorf("harvest: node %q: %w", child.Name(), err)
		}
		key := fmt.Sprintf("%#v", *t) + appearanceKey(child)
		if templates[key] == nil {
			templates[key] = setAppearance(t, child)
		}
		scale := child.LocalScale()
		scaleRotation := facet.NewMatrix4Scale(scale.X, scale.Y, scale.Z).Mult(child.LocalRotation())
		position := child.LocalPosition()
		g.Add(templates[key], scaleRotation.Mult(facet.NewMatrix4Translate(position.X, position.Y, position.Z)))
	}
	return g, nil
}

// rulesOf returns a marked node's template, without its nodes.
func rulesOf(n facet.INode) (t *Template, err error) {
	setting := func(name string) *facet.Property {
		if own := n.Properties().Get(name); own != nil {
			return own
		}
		return n.Parent().Properties().Get(name)
	}
	hp := setting("harvest_hp")
	tools := setting("harvest_tools")
	drops := setting("harvest_drops")
	if hp != nil && !hp.IsInt() || tools != nil && !tools.IsString() || drops != nil && !drops.IsString() {
		return nil, errors.New("harvest_hp must be a whole number, and harvest_tools and harvest_drops text")
	}
	t = &Template{Name: n.Properties().Get("harvest").AsString(), HitPoints: hp.AsInt(), Tools: items(tools.AsString())}
	for _, item := range items(drops.AsString()) {
		parts := dropPattern.FindStringSubmatch(item)
		if parts == nil {
			return nil, fmt.Errorf(`harvest_drops: %q is not like "wood", "wood 2" or "wood 2-4"`, item)
		}
		drop := Drop{Resource: parts[1], Min: 1}
		if parts[2] != "" {
			drop.Min, _ = strconv.Atoi(parts[2]) // The pattern allows only what parses.
		}
		drop.Max, _ = strconv.Atoi("0" + parts[3])
		t.Drops = append(t.Drops, drop)
	}
	return t, nil
}

var dropPattern = regexp.MustCompile(`^(\pL[\pL\pN_]*(?:[ -]\pL[\pL\pN_]*)*)(?:[\s:]+(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?)?$`)

func items(list string) (found []string) {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			found = append(found, item)
		}
	}
	return found
}

// appearanceKey returns text that is the same for nodes that differ only in their names and their own transform.
func appearanceKey(root facet.INode) string {
	var text strings.Builder
	for i, n := range append([]facet.INode{root}, root.SearchTree().INodes()...) {
		fmt.Fprint(&text, ";", n.Type(), n.Visible(), len(n.Children()), isSet(n.Properties().Get("harvest_stump")))
		if i > 0 {
			fmt.Fprintf(&text, "%.4f%.4f%.4f", n.LocalPosition(), n.LocalRotation(), n.LocalScale())
		}
		if collider, ok := n.(facet.IBoundingObject); ok {
			fmt.Fprint(&text, collider.IsTrigger())
		}
		switch n := n.(type) {
		case *facet.Model:
			fmt.Fprintf(&text, "%p%v", n.Mesh(), n.Color)
		case *facet.BoundingTriangles:
			fmt.Fprintf(&text, "%p", n.Mesh())
		case *facet.BoundingSphere:
			fmt.Fprint(&text, n.Radius())
		case *facet.BoundingCapsule:
			height, radius := n.Dimensions()
			fmt.Fprint(&text, height, radius)
		case *facet.BoundingHull:
			fmt.Fprint(&text, n.Points())
		case *facet.BoundingOBB:
			fmt.Fprint(&text, n.Dimensions())
		case *facet.BoundingAABB:
			fmt.Fprint(&text, n.Dimensions())
		}
	}
	return text.String()
}

// setAppearance gives a template clones of a marked node and of its stump.
func setAppearance(t *Template, n facet.INode) *Template {
	t.Node = n.Clone()
	t.Node.ClearLocalTransform()
	for _, child := range t.Node.Children() {
		if isSet(child.Properties().Get("harvest_stump")) {
			if t.Stump == nil {
				t.Stump = facet.NewNode("Stump")
			}
			t.Stump.AddChildren(child)
		}
	}
	return t
}
