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
	Perspective, Orthographic *projectionJSON
}

type projectionJSON struct {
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
		err = fmt.Errorf("no projection of type %q", in.Type)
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

func perspective(in *projectionJSON) (Camera, error) {
	switch {
	case in.YFov <= 0 || in.YFov >= math.Pi:
		return Camera{}, fmt.Errorf("yfov %v is not between 0 and π", in.YFov)
	case in.ZNear <= 0:
		return Camera{}, fmt.Errorf("znear %v is not positive", in.ZNear)
	case in.AspectRatio < 0:
		return Camera{}, fmt.Errorf("aspectRatio %v is negative", in.AspectRatio)
	}
	far := valueOr(in.ZFar, float32(math.Inf(1)))
	return Camera{YFov: in.YFov, AspectRatio: in.AspectRatio, Near: in.ZNear, Far: far}, nil
}

func orthographic(in *projectionJSON) (Camera, error) {
	switch {
	case in.XMag == 0 || in.YMag == 0:
		return Camera{}, fmt.Errorf("xmag %v and ymag %v leave nothing in view", in.XMag, in.YMag)
	case in.ZFar == nil:
		return Camera{}, errors.New("no zfar")
	}
	// glTF discourages a negative size without forbidding it.
	xmag := max(in.XMag, -in.XMag)
	ymag := max(in.YMag, -in.YMag)
	return Camera{Orthographic: true, XMag: xmag, YMag: ymag, Near: in.ZNear, Far: *in.ZFar}, nil
}
