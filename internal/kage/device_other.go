//go:build !headless && !js

package kage

import "math"

// deviceVectors returns how many uniform vectors a shader can have. Only a browser can be asked.
func deviceVectors() int { return math.MaxInt }
