//go:build !headless

package kage

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Feed is one of a camera's pictures, whichever image holds it at the moment. Textures read it in place of
// that image, which the camera replaces from time to time. It refers to no camera, and so keeps no scene alive.
type Feed struct {
	front    atomic.Pointer[ebiten.Image] // What the camera last published.
	frozen   atomic.Pointer[ebiten.Image] // While the camera renders, a copy for textures to read. Otherwise nil.
	snapshot *ebiten.Image                // That copy, or nil.
	followed atomic.Bool
}

// feeds is the set of every weak.Pointer[Feed]. An *ebiten.Image has no room to say whose it is, so
// [Follow] looks here.
var feeds sync.Map

// NewFeed returns a feed that shows an image.
func NewFeed(img *ebiten.Image) *Feed {
	f := &Feed{}
	f.Publish(img)
	key := weak.Make(f)
	feeds.Store(key, nil)
	runtime.AddCleanup(f, func(key weak.Pointer[Feed]) { feeds.Delete(key) }, key)
	return f
}

// Follow returns a function that gives what stands for img from now on, or nil if img is not a feed's image or
// a part of one. A part stays the same fraction of the picture.
func Follow(img *ebiten.Image) func() image.Image {
	part := img.Bounds()
	for key := range feeds.Range {
		f := key.(weak.Pointer[Feed]).Value()
		if f == nil {
			continue
		}
		// Ebitengine caches sub-images, so equal parts of one image are the same object.
		if front := f.front.Load(); front.SubImage(part) == img.SubImage(part) {
			f.followed.Store(true)
			whole := front.Bounds()
			return func() image.Image { return f.read(part, whole) }
		}
	}
	return nil
}

// read returns what has become of a part of the picture, which then had the bounds whole.
func (f *Feed) read(part, whole image.Rectangle) image.Image {
	img := f.frozen.Load()
	if img == nil {
		img = f.front.Load()
	}
	if part == whole {
		return img
	}
	size := img.Bounds().Size()
	scale := func(p image.Point) image.Point { return image.Pt(p.X*size.X/whole.Dx(), p.Y*size.Y/whole.Dy()) }
	corner := scale(part.Min)
	oneTexel := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))}
	return img.SubImage(oneTexel.Union(image.Rectangle{Min: corner, Max: scale(part.Max)}))
}

// Followed reports whether a texture has been made of the feed, which may be nil.
func (f *Feed) Followed() bool { return f != nil && f.followed.Load() }

// Publish makes img the feed's picture.
func (f *Feed) Publish(img *ebiten.Image) { f.front.Store(img) }

// Reset frees the snapshot, and shows a transparent picture, which takes no memory unless it is drawn.
func (f *Feed) Reset(width, height int) {
	if f.snapshot != nil {
		f.snapshot.Deallocate()
		f.snapshot = nil
	}
	f.Publish(newRenderTarget(image.Rect(0, 0, width, height)))
}

// Snapshot copies the picture as it is, for Freeze.
func (f *Feed) Snapshot() {
	f.ensureSnapshot().DrawImage(f.front.Load(), &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}

// Freeze has textures read the last snapshot until Thaw, since no image can be read while it is drawn into.
func (f *Feed) Freeze() { f.frozen.Store(f.ensureSnapshot()) }

// Thaw undoes Freeze.
func (f *Feed) Thaw() { f.frozen.Store(nil) }

func (f *Feed) ensureSnapshot() *ebiten.Image {
	if f.snapshot == nil {
		f.snapshot = newRenderTarget(f.front.Load().Bounds())
	}
	return f.snapshot
}
