package facet

import (
	"image"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
)

// A countedResource is a fake GPU texture.
type countedResource struct{ held *int }

func (c countedResource) Deallocate() { *c.held-- }

func TestChangingTextFreesItsOldGPUTexture(t *testing.T) {
	model, held := NewModel("", NewPlaneMesh(2, 2)), 0
	text, err := NewText(model, model.mesh.MeshParts[0], 16)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 5 {
		text.SetText("%d", i)
		text.texture.image.Uploaded(pipeline.Usage{}, image.Pt(1, 1), func([]*image.NRGBA) pipeline.GPUResource {
			held++
			return countedResource{&held}
		})
		if held != 1 {
			t.Fatalf("the GPU holds %d textures, want 1", held)
		}
	}
	text.Texture().Release()
	if held != 0 {
		t.Errorf("the GPU holds %d textures after Release", held)
	}
}
