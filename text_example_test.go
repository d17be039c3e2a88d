package facet_test

import (
	"fmt"
	"log"

	"github.com/facet3d/facet"
)

func ExampleText() {
	sign := facet.NewModel("Sign", facet.NewPlaneMesh(2, 2))
	sign.SetLocalScale(2, 1, 1)
	text, err := facet.NewText(sign, sign.Mesh().MeshParts[0], 128)
	if err != nil {
		log.Fatal(err)
	}
	style := text.Style()
	style.AlignmentHorizontal, style.OutlineThickness = facet.TextAlignCenter, 1
	text.SetStyle(style)
	text.SetText("%d logs", 12)

	text.SetTypewriterOn(true)
	fmt.Println(text.Texture().Image().Bounds().Size())
	fmt.Println(text.AdvanceTypewriterIndex(4), text.AdvanceTypewriterIndex(4))
	// Output:
	// (128,64)
	// false true
}
