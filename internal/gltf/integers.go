package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
)

// errNumber marks a number that does not suit its property.
var errNumber = errors.New("unexpected number")

// withPlainIntegers respells whole numbers such as 3.0 and 1e2, which glTF allows for an integer but
// encoding/json does not. Few files need it, so it runs only after errNumber.
func withPlainIntegers(text []byte) []byte {
	in := json.NewDecoder(bytes.NewReader(text))
	in.UseNumber()
	plain := make([]byte, 0, len(text))
	copied := 0
	for {
		token, err := in.Token()
		if err != nil { // Parsing will find any fault again.
			return append(plain, text[copied:]...)
		}
		number, ok := token.(json.Number)
		if !ok {
			continue
		}
		if v, err := number.Float64(); err == nil && v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			end := int(in.InputOffset())
			plain = strconv.AppendInt(append(plain, text[copied:end-len(number)]...), int64(v), 10)
			copied = end
		}
	}
}
