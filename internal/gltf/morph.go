package gltf

import (
	"cmp"
	"strconv"
)

// targetCount returns the number of morph targets, and so of weights.
func (m meshJSON) targetCount() (count int) {
	for _, p := range m.Primitives {
		count = max(count, len(p.Targets))
	}
	return count
}

// morphs returns a name and a default weight for each target. glTF has no place for the names, so
// every exporter puts them in the same extra.
func (m meshJSON) morphs() (names []string, weights []float32) {
	given, _ := m.extras()["targetNames"].([]any)
	for i := range m.targetCount() {
		var name string
		if i < len(given) {
			name, _ = given[i].(string)
		}
		names = append(names, cmp.Or(name, strconv.Itoa(i)))
	}
	weights = make([]float32, len(names))
	copy(weights, m.Weights)
	return names, weights
}

func (d *decoder) readTargets(p *Primitive, targets []map[string]int) error {
	for i, attributes := range targets {
		positions, errP := attribute(attributes, "POSITION", len(p.Positions), d.vectors3)
		normals, errN := attribute(attributes, "NORMAL", len(p.Positions), d.vectors3)
		if err := cmp.Or(errP, errN); err != nil {
			return wrapError("morph target", i, "", err)
		}
		p.Targets = append(p.Targets, Target{positions, normals})
	}
	return nil
}
