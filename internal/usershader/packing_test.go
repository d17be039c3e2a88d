package usershader

import "testing"

func TestUniformsArePackedAsGLSLESDoes(t *testing.T) {
	for declarations, want := range map[string]int{
		"":                              0,
		"A, B, C, D float":              1,
		"A, B, C, D, E int":             2,
		"A [8]float":                    8, // An array's elements never share a row.
		"A, B [8]vec2":                  8,
		"A, B, C vec2":                  2,
		"A [3]vec3; B [2]float; C int":  3,
		"A vec3; B vec2":                2,
		"A mat2; B float":               3, // A mat2 takes whole rows.
		"A [2]mat3; B [6]float; C mat4": 10,
		"A [64]vec4":                    64,
		"A [4]vec2; B [3]vec2; C, D [4]float; E, F float": 7,
	} {
		_, uniforms, err := Material.Prepare("var (" + declarations + ")" + plainEntry)
		if got := Vectors(uniforms); err != nil || got != want {
			t.Errorf("%s: got %d vectors and %v, want %d", declarations, got, err, want)
		}
	}
}
