package main

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"io"
	"os"
)

func renderFlags(o *options, set *flag.FlagSet) {
	o.addPictureFlags(set, 1280, 720)
	set.StringVar(&o.output, "o", "render.png", "the PNG `file` to write")
}

func render(o *options, _ io.Writer) error {
	s, err := open(o)
	if err != nil {
		return err
	}
	return s.withBackend(1, func(int) error {
		camera := s.camera()
		s.draw(camera)
		return writePNG(o.output, camera.Image())
	})
}

// A frameFunc does the work of one frame, given its number from 0.
type frameFunc func(frame int) error

func (f frameFunc) repeat(frames int) (err error) {
	for i := 0; i < frames && err == nil; i++ {
		err = f(i)
	}
	return err
}

func writePNG(name string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o666)
}
