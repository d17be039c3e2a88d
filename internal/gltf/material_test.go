package gltf_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/jpeg"
	"testing"
	"testing/fstest"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// plainFinish gives a material the defaults for all but its base colour.
func plainFinish(m gltf.Material) gltf.Material {
	none := gltf.TextureUse{Texture: gltf.None, Scale: geom.Vector2{X: 1, Y: 1}}
	m.Roughness, m.NormalScale, m.OcclusionStrength = 1, 1, 1
	m.Metallic, m.IOR, m.Specular, m.ClearcoatNormalScale = 1, 1.5, [4]float32{1, 1, 1, 1}, 1
	for i := range m.Maps {
		m.Maps[i] = none
	}
	m.EmissiveStrength = 1
	return m
}

func TestEmptyMaterialAndTextureTakeTheDefaults(t *testing.T) {
	var b gltftest.Builder
	b.Add("materials", `{}`)
	b.Add("textures", `{}`)
	doc := decode(t, &b)
	equal(t, doc.Materials[0], plainFinish(gltf.Material{
		BaseColor: [4]float32{1, 1, 1, 1}, AlphaCutoff: 0.5,
		BaseTexture: gltf.TextureUse{Texture: gltf.None, Scale: geom.Vector2{X: 1, Y: 1}},
	}))
	equal(t, doc.Textures[0], gltf.Texture{Image: gltf.None, Mipmaps: true, WrapS: gltf.Repeat, WrapT: gltf.Repeat})
}

func TestMaterialKeepsItsValuesAndTextureTransform(t *testing.T) {
	var b gltftest.Builder
	b.Add("textures", `{"sampler": %d}`, b.Add("samplers", `{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}`))
	b.Add("materials", `{"name": "Leaf", "alphaMode": "MASK", "alphaCutoff": 0, "doubleSided": true,
		"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "baseColorTexture": {"index": 0, "texCoord": 1,
		"extensions": {"KHR_texture_transform": {"offset": [1, 2], "scale": [3, 4], "rotation": 5, "texCoord": 2}}}}}`)
	doc := decode(t, &b)
	equal(t, doc.Materials[0], plainFinish(gltf.Material{
		Name: "Leaf", BaseColor: [4]float32{0.1, 0.2, 0.3, 0.4}, AlphaMode: gltf.Mask, DoubleSided: true,
		BaseTexture: gltf.TextureUse{UVSet: 2, Offset: geom.Vector2{X: 1, Y: 2}, Scale: geom.Vector2{X: 3, Y: 4}, Rotation: 5},
	}))
	equal(t, doc.Textures[0], gltf.Texture{Image: gltf.None, Mipmaps: true, Nearest: true, WrapS: gltf.Clamp, WrapT: gltf.Mirror})
}

func TestSpecularGlossinessDiffuseServesAsBaseColor(t *testing.T) {
	var b gltftest.Builder
	b.Set("extensionsRequired", `["KHR_materials_pbrSpecularGlossiness"]`)
	b.Add("materials", `{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 1, 1], "diffuseTexture": {"index": %d}}}}`,
		b.Add("textures", `{"source": %d}`, b.Image(texel(9))))
	doc := decode(t, &b)
	equal(t, doc.Materials[0].BaseColor, [4]float32{1, 0, 1, 1})
	equal(t, doc.Images[0].Pixels, texel(9))
}

func TestImagesComeFromViewsURIsAndFilesIfUsed(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, texel(128), nil); err != nil { // Mid grey is all zeros to JPEG, so it survives exactly.
		t.Fatal(err)
	}
	var b gltftest.Builder
	useImage(&b, b.Add("images", `{"uri": "absent.png", "bufferView": %d}`, b.View(gltftest.PNG(texel(1)), 0)))
	useImage(&b, b.Add("images", `{"uri": %q}`, gltftest.DataURI(gltftest.PNG(texel(2)))))
	useImage(&b, b.Add("images", `{"uri": "Old%%20Wall.jpg"}`))
	b.Add("images", `{"uri": "unused.png"}`)
	images := decodeBytes(t, b.GLB(), gltf.Options{FS: fstest.MapFS{"Old Wall.jpg": {Data: photo.Bytes()}}}).Images

	equal(t, images[0], gltf.Image{Pixels: texel(1)})
	equal(t, images[1], gltf.Image{Pixels: texel(2)})
	equal(t, images[2].Path, "Old Wall.jpg")
	equal(t, images[2].Pixels.At(0, 0), texel(128).At(0, 0))
	equal(t, images[3], gltf.Image{Path: "unused.png"})
}

func TestImageLargerThanItsBytesAllowIsRefused(t *testing.T) {
	file := gltftest.PNG(texel(0))
	header, checksum := file[12:29], file[29:] // "IHDR", width, height and five flags.
	binary.BigEndian.PutUint32(header[4:], 10000)
	binary.BigEndian.PutUint32(header[8:], 10000)
	binary.BigEndian.PutUint32(checksum, crc32.ChecksumIEEE(header))
	var b gltftest.Builder
	useImage(&b, b.Add("images", `{"bufferView": %d}`, b.View(file, 0)))
	refused(t, b.GLB(), gltf.Options{}, "image 0: size 10000 × 10000, but only")
}
