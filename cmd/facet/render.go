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
	return s.withBackend(func() error {
		camera := s.camera()
		s.draw(camera)
		return writePNG(o.output, camera.Image())
	})
}

func writePNG(name string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o666)
}
