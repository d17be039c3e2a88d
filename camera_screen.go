package facet

// WorldToScreenPixels returns where a point in the world shows: X and Y in pixels from the picture's
// top left corner, so that the first pixel's centre is (0.5, 0.5), and as Z its depth, the distance
// along the view in world units. Behind the camera that is negative. In perspective a point at depth 0
// has no finite place.
func (c *Camera) WorldToScreenPixels(point Vector3) Vector3 {
	eye := c.eye()
	offset := point.Sub(eye.Origin)
	depth := -offset.Dot(eye.Z)
	zoom := c.pixelsPerUnit(depth)
	return NewVector3(float32(c.width)/2+offset.Dot(eye.X)*zoom, float32(c.height)/2-offset.Dot(eye.Y)*zoom, depth)
}

// ScreenToWorldPixels is the inverse of WorldToScreenPixels. Depth is as AppendDepth gives it.
func (c *Camera) ScreenToWorldPixels(x, y, depth float32) Vector3 {
	eye := c.eye()
	zoom := c.pixelsPerUnit(depth)
	return eye.Point(NewVector3((x-float32(c.width)/2)/zoom, (float32(c.height)/2-y)/zoom, -depth))
}

// WorldToScreen is WorldToScreenPixels with X and Y from −1 at the picture's bottom left corner to 1
// at its top right.
func (c *Camera) WorldToScreen(point Vector3) Vector3 {
	p := c.WorldToScreenPixels(point)
	return NewVector3(2*p.X/float32(c.width)-1, 1-2*p.Y/float32(c.height), p.Z)
}

// ScreenToWorld is the inverse of WorldToScreen.
func (c *Camera) ScreenToWorld(x, y, depth float32) Vector3 {
	return c.ScreenToWorldPixels((1+x)*float32(c.width)/2, (1-y)*float32(c.height)/2, depth)
}

func (c *Camera) pixelsPerUnit(depth float32) float32 {
	if c.orthographic {
		return c.projection().PixelsPerUnit
	}
	return c.projection().PixelsPerUnit / depth
}

// PointInFrustum reports whether a point in the world is within the picture, between Near and Far.
func (c *Camera) PointInFrustum(point Vector3) bool { return c.SphereInFrustum(point, 0) }

// SphereInFrustum reports whether any of a sphere in the world may be. Just outside a corner of the
// view it can err towards yes.
func (c *Camera) SphereInFrustum(center Vector3, radius float32) bool {
	projection, eye := c.projection(), c.eye()
	frustum := projection.Frustum()
	offset := center.Sub(eye.Origin)
	return frustum.IntersectsSphere(NewVector3(offset.Dot(eye.X), offset.Dot(eye.Y), offset.Dot(eye.Z)), radius)
}
