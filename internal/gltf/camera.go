package gltf

import (
	"errors"
	"fmt"
	"math"
)

type cameraJSON struct {
	named
	extended
	Type                      string
	Perspective, Orthographic *lensJSON
}

type lensJSON struct {
	YFov, AspectRatio, XMag, YMag, ZNear float32
	ZFar                                 *float32
}

func (d *decoder) readCameras() (err error) {
	d.doc.Cameras, err = convertAll("camera", d.file.Cameras, camera)
	return err
}

func camera(in cameraJSON) (c Camera, err error) {
	switch {
	case in.Type == "perspective" && in.Perspective != nil:
		c, err = perspective(in.Perspective)
	case in.Type == "orthographic" && in.Orthographic != nil:
		c, err = orthographic(in.Orthographic)
	default:
		err = fmt.Errorf("no lens of type %q", in.Type)
	}
	if err != nil {
		return c, err
	}
	if c.Near >= c.Far {
		return c, fmt.Errorf("znear %v is not less than zfar %v", c.Near, c.Far)
	}
	c.Name = in.Name
	c.Extras = in.extras()
	return c, nil
}

func perspective(lens *lensJSON) (Camera, error) {
	switch {
	case lens.YFov <= 0 || lens.YFov >= math.Pi:
		return Camera{}, fmt.Errorf("yfov %v is not between 0 and π", lens.YFov)
	case lens.ZNear <= 0:
		return Camera{}, fmt.Errorf("znear %v is not positive", lens.ZNear)
	case lens.AspectRatio < 0:
		return Camera{}, fmt.Errorf("aspectRatio %v is negative", lens.AspectRatio)
	}
	far := valueOr(lens.ZFar, float32(math.Inf(1)))
	return Camera{YFov: lens.YFov, AspectRatio: lens.AspectRatio, Near: lens.ZNear, Far: far}, nil
}

func orthographic(lens *lensJSON) (Camera, error) {
	switch {
	case lens.XMag == 0 || lens.YMag == 0:
		return Camera{}, fmt.Errorf("xmag %v and ymag %v leave nothing in view", lens.XMag, lens.YMag)
	case lens.ZFar == nil:
		return Camera{}, errors.New("no zfar")
	}
	// glTF discourages a negative size without forbidding it.
	xmag := max(lens.XMag, -lens.XMag)
	ymag := max(lens.YMag, -lens.YMag)
	return Camera{Orthographic: true, XMag: xmag, YMag: ymag, Near: lens.ZNear, Far: *lens.ZFar}, nil
}
