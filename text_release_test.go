package facet

import (
	"image"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
)

// A countedTwin stands for a picture on the graphics card.
type countedTwin struct{ held *int }

func (c countedTwin) Deallocate() { *c.held-- }

func TestChangingTextFreesItsOldPicture(t *testing.T) {
	model, held := NewModel("", NewPlaneMesh(2, 2)), 0
	text, err := NewText(model, model.mesh.MeshParts[0], 16)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 5 {
		text.SetText("%d", i)
		text.texture.image.Uploaded(false, func(image.Image, bool) pipeline.GPUResource {
			held++
			return countedTwin{&held}
		})
		if held != 1 {
			t.Fatalf("the card holds %d pictures, want 1", held)
		}
	}
	text.Texture().Release()
	if held != 0 {
		t.Errorf("the card holds %d pictures after Release", held)
	}
}
