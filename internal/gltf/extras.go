package gltf

// extended is embedded by the items whose extras are kept.
type extended struct{ Extras any }

// extras returns an item's extras by name. glTF prefers an object, but allows any value.
func (e extended) extras() Extras {
	if members, ok := e.Extras.(map[string]any); ok || e.Extras == nil {
		return members
	}
	return Extras{"extras": e.Extras}
}

// countValues returns the number of values nested in a JSON value.
func countValues(value any) (count int64) {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range value {
			count += 1 + countValues(member)
		}
	case []any:
		for _, element := range value {
			count += 1 + countValues(element)
		}
	}
	return count
}
