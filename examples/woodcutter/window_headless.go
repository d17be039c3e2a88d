//go:build headless

package main

import (
	"errors"

	"github.com/facet3d/facet"
)

func playInWindow(facet.Backend) error {
	return errors.New("the headless build has no window: give -png a file to write")
}
