package usershader

import (
	"cmp"
	"maps"
	"slices"
	"sort"
)

// Vectors returns how many uniform vectors some uniforms take, under the packing rules that WebGL
// enforces: those of the OpenGL ES Shading Language 1.00, appendix A, section 7.
func Vectors(uniforms map[string]Uniform) int {
	widestFirst := slices.SortedFunc(maps.Values(uniforms), func(a, b Uniform) int {
		return cmp.Or(b.Columns-a.Columns, b.Rows-a.Rows)
	})
	unpacked := 0
	for _, u := range widestFirst {
		unpacked += u.Rows
	}
	return sort.Search(unpacked, func(rows int) bool { return fit(widestFirst, rows) })
}

// fit reports whether uniforms can be packed into a grid of four columns and so many rows.
func fit(widestFirst []Uniform, rows int) bool {
	free := [4]int{rows, rows, rows, rows} // The rows left in each column.
	for _, u := range widestFirst {
		first := 0
		switch {
		case u.Columns == 2 && free[0] < u.Rows:
			first = 2
		case u.Columns == 1:
			first = bestFit(free, u.Rows)
		}
		for column := first; column < first+u.Columns; column++ {
			free[column] -= u.Rows
		}
	}
	return slices.Min(free[:]) >= 0
}

// bestFit returns the column with the least room that still holds so many rows, or 0 if none does.
func bestFit(free [4]int, rows int) (best int) {
	for column, room := range free {
		if room >= rows && (room < free[best] || free[best] < rows) {
			best = column
		}
	}
	return best
}
