package pipeline

import (
	"image"
	"image/color"
	"math/rand/v2"
	"sync"
	"testing"
)

func prepare(u Usage, width int, pix ...uint8) []*image.NRGBA {
	img := &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, len(pix)/4/width)}
	return u.Prepare(img, img.Rect.Size())
}

func TestAMipLevelIsTheMeanThatItsUsageAsksFor(t *testing.T) {
	// One opaque red texel and three clear green ones. In sRGB, ¼ of the light is 137 and ¾ is 225.
	for usage, want := range map[Usage]color.NRGBA{
		{Mipmaps: true, alpha: true}: {R: 255, A: 64},
		{Mipmaps: true}:              {R: 137, G: 225, A: 64},
		{Mipmaps: true, data: true}:  {R: 64, G: 191, A: 64},
	} {
		if got := prepare(usage, 2, 255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0)[1].NRGBAAt(0, 0); got != want {
			t.Errorf("%+v: got %v, want %v", usage, got, want)
		}
	}
}

func TestEveryByteSurvivesTheTransferFunctions(t *testing.T) {
	for _, curve := range []*transfer{sRGBTransfer(), identityTransfer()} {
		for code, linear := range curve.decode {
			if got := curve.encode[linear]; int(got) != code {
				t.Fatalf("%d comes back as %d", code, got)
			}
		}
	}
}

func TestBleedingCrossesAnEdgeOnlyIfItRepeats(t *testing.T) {
	for repeat, want := range map[bool]color.NRGBA{false: {G: 9}, true: {R: 255}} {
		source := []uint8{255, 0, 0, 255, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9, 0, 0}
		level := prepare(Usage{alpha: true, repeatU: repeat}, 4, source...)[0]
		if got := level.NRGBAAt(3, 0); got != want || level.NRGBAAt(1, 0) != (color.NRGBA{R: 255}) || source[4] != 0 {
			t.Errorf("repeating %v: got %v from %v, want %v last and the source unchanged", repeat, level.Pix, source, want)
		}
	}
}

func TestOneSetOfMipmapsKeepsCoverageAtEveryCutoffNearIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewNRGBA(image.Rect(0, 0, 100, 75))
	for i := range img.Pix {
		img.Pix[i] = uint8(random.IntN(256))
	}
	shared := &Image{Source: img}
	var group sync.WaitGroup // First use is from many goroutines, for the race detector.
	for tenths := 1; tenths <= 9; tenths++ {
		group.Go(func() {
			cutoff := float32(tenths) / 10
			shading := Shading{Image: shared, Pass: Cutout, TextureAlpha: true, Cutoff: cutoff, Sampler: Sampler{Mipmaps: true}}
			for i, level := range shared.Levels(shading.Usage())[:4] {
				var coverage float32
				for k := 3; k < len(level.Pix); k += 4 {
					if float32(level.Pix[k])/255 >= cutoff {
						coverage += 4 / float32(len(level.Pix))
					}
				}
				if off := coverage - (1 - cutoff); max(off, -off) > 0.02 {
					t.Errorf("at a cutoff of %v, level %d covers %v", cutoff, i, coverage)
				}
			}
		})
	}
	group.Wait()
	if len(shared.levels) != 3 {
		t.Errorf("nine cutoffs made %d copies, want 3", len(shared.levels))
	}
}

func BenchmarkPreparingA2048Texture(b *testing.B) {
	img := image.NewNRGBA(image.Rect(0, 0, 2048, 2048))
	for i := range img.Pix {
		img.Pix[i] = uint8(i / 128 % 2 * 255)
	}
	for name, usage := range map[string]Usage{"opaque": {Mipmaps: true}, "cutout": {Mipmaps: true, alpha: true, cutoff: 128}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				usage.Prepare(img, img.Rect.Size())
			}
		})
	}
}
