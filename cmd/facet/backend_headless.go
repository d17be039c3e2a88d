//go:build headless

package main

import (
	"errors"
	"io"
)

func (s *subject) withBackend(work func() error) error { return work() }

func view(*options, io.Writer) error {
	return errors.New("view needs a window, and this program was built with the tag headless; try render")
}
