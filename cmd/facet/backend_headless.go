//go:build headless

package main

import (
	"errors"
	"io"
)

func (s *subject) withBackend(frames int, work frameFunc) error { return work.repeat(frames) }

func view(*options, io.Writer) error {
	return errors.New("view needs a window, and this program was built with the tag headless; try render")
}
