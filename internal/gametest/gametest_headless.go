//go:build headless

package gametest

import "testing"

// Main is a TestMain. Without Ebitengine there is nothing to set up.
func Main(m *testing.M) { m.Run() }
