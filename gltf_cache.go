package facet

import (
	"crypto/sha256"
	"fmt"
	"image"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/weakmap"
)

// A LoadCache has the loads that are given it share what is equal: images, whether embedded or not, and textures and materials.
// The pieces of a kit then hold one atlas, and are drawn together. A change to a shared material shows in all its files, so
// clone one to change it for some.
//
// It keeps nothing alive: what no library or scene uses any more is freed. The zero value is ready, and any number of
// goroutines may load through one. It must not be copied.
type LoadCache struct {
	images      weakmap.Map[gltf.Digest, pipeline.Image]
	conversions weakmap.Map[conversion, pipeline.Image]
	textures    weakmap.Map[textureKey, Texture]
	materials   weakmap.Map[[sha256.Size]byte, Material]
}

// A textureKey is all that a loaded texture shows.
type textureKey struct {
	image   gltf.Digest
	sampler gltf.Texture // Without its name and its index.
}

// cachedPixels returns those of an image that the cache has, or nil.
func (l *loader) cachedPixels(digest gltf.Digest) image.Image {
	cached := l.options.Cache.images.Get(digest)
	if cached == nil {
		return nil
	}
	l.cached = append(l.cached, cached)
	return cached.Source
}

func (l *loader) sharedImage(source *gltf.Image) *pipeline.Image {
	create := func() *pipeline.Image { return newImage(source.Pixels) }
	if l.options.Cache == nil {
		return create()
	}
	return l.options.Cache.images.GetOrAdd(source.Digest, create)
}

func (l *loader) sharedConversion(key conversion, create func() *pipeline.Image) *pipeline.Image {
	if l.options.Cache == nil {
		return create()
	}
	return l.options.Cache.conversions.GetOrAdd(key, create)
}

func (l *loader) sharedTexture(index int, t *Texture) *Texture {
	if l.options.Cache == nil {
		return t
	}
	return l.options.Cache.textures.GetOrAdd(l.textureKey(index), func() *Texture { return t })
}

// textureKey takes the index of a texture, or None.
func (l *loader) textureKey(index int) (key textureKey) {
	if index == gltf.None || l.Textures[index].Image == gltf.None {
		return key
	}
	key = textureKey{l.Images[l.Textures[index].Image].Digest, l.Textures[index]}
	key.sampler.Name, key.sampler.Image = "", gltf.None
	return key
}

// sharedMaterial builds a material even if the cache has its equal, so that each file gets its own warnings.
func (l *loader) sharedMaterial(source *gltf.Material) *Material {
	m := l.newMaterial(source)
	if l.options.Cache == nil || l.err != nil {
		return m
	}
	hash, values := sha256.New(), *source
	for slot := range gltf.MapCount + 1 {
		_, _ = fmt.Fprint(hash, l.textureKey(values.Use(slot).Texture)) // A hash takes any write.
		values.Use(slot).Texture = gltf.None
	}
	_, _ = fmt.Fprintf(hash, "%#v %v %v %v", values, l.options.PBR, l.options.Plain, l.extras.Settings.FromAddOn)
	return l.options.Cache.materials.GetOrAdd([sha256.Size]byte(hash.Sum(nil)), func() *Material { return m })
}
