package facet

import (
	"math"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
)

func (l *loader) loadWorlds() {
	worlds := l.addOn.data.Object("t3dWorlds__")
	l.worlds = map[string]*World{}
	for _, name := range worlds.Keys() {
		if !l.spend("world", name, 1, 0) {
			return
		}
		l.worlds[name] = newAddOnWorld(name, worlds.Object(name))
		l.library.Worlds = append(l.library.Worlds, l.worlds[name])
	}
}

func newAddOnWorld(name string, f blender.Fields) *World {
	w := NewWorld(name)
	w.AmbientLight.color = colorField(f, "ambient color")
	w.AmbientLight.energy = f.Number("ambient energy", 0)
	w.AmbientLight.color.A = 1
	w.ClearColor = (Color{0.08, 0.09, 0.1, 1})
	if f.Has("clear color") {
		w.ClearColor = fromLinear(f.Color("clear color", [4]float32{3: 1}))
	}
	w.FogOn = true
	w.FogMode = FogAdd
	w.FogColor = fromLinear(f.Color("fog color", [4]float32{}))
	switch f.Word("fog mode", "OFF", "ADDITIVE", "SUBTRACT", "OVERWRITE", "TRANSPARENT") {
	case "OFF":
		w.FogOn = false
	case "SUBTRACT":
		w.FogMode = FogSub
	case "OVERWRITE":
		w.FogMode = FogOverwrite
	case "TRANSPARENT":
		w.FogMode = FogTransparent
	}
	switch f.Word("fog curve", "LINEAR", "OUTCIRC", "INCIRC") {
	case "OUTCIRC":
		w.FogCurve = FogCurveOutCirc
	case "INCIRC":
		w.FogCurve = FogCurveInCirc
	}
	w.FogRange = [2]float32{f.Number("fog range start", 0), f.Number("fog range end", 1)}
	w.DitheredFogSize = f.Size("dithered transparency", 0)
	return w
}

func (l *loader) applySceneFields(s *Scene, f blender.Fields) {
	s.SectorDetection = l.addOn.sectors
	if name := f.Text("t3dCurrentWorld__"); l.worlds[name] != nil {
		s.World = l.worlds[name]
	} else if name != "" {
		f.Report("t3dCurrentWorld__", "the name of one of the file's worlds")
	}
}

// loadViewports makes a camera of each of Blender's 3D views.
func (l *loader) loadViewports() {
	for _, f := range l.addOn.data.Objects("t3dView3DCameraData__") {
		near := f.Number("clip_start", 0.1)
		far := f.Number("clip_end", 100)
		angle := f.Number("fovY", 60)
		if !(0 < near && near < far && 0 < angle && angle < 180) {
			f.Report("fovY, clip_start, clip_end", "an angle between 0 and 180, and distances in order above 0")
			continue
		}
		if !l.spend("scene", l.Scenes[0].Name, 1, 0) {
			return
		}
		projection := gltf.Camera{YFov: angle * (math.Pi / 180), Near: near, Far: far}
		c := l.newCamera(&projection)
		c.SetPerspective(f.Bool("perspective", true))
		c.SetLocalPositionVec(f.Vector("location", Vector3{}))
		c.SetLocalRotation(f.ViewRotation())
		l.library.View3DCameras = append(l.library.View3DCameras, c)
	}
}
