package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
)

// A LightGroup stands in for a scene's lights, its world's included, on the models that have it.
type LightGroup struct {
	Lights []ILight // They need not be in the scene.
	Active bool     // If not, the models take the scene's lights.
}

// NewLightGroup returns an active group.
func NewLightGroup(lights ...ILight) *LightGroup {
	return &LightGroup{Lights: slices.Clone(lights), Active: true}
}

// gatherLights finds the scene's lights that reach the view.
func (c *collector) gatherLights() {
	c.lights = &c.frame.Lights
	c.group = 0
	c.lights.Reset()
	if !c.world.LightingOn {
		return
	}
	if ambient := c.world.AmbientLight; ambient != nil && ambient.energy != 0 {
		c.add(&ambient.Node)
	} else if len(c.scene.globalLights)+c.scene.localLights.len() == 0 {
		c.addStudioLight()
	}
	for _, n := range c.scene.globalLights {
		c.add(n)
	}
	c.addVisible(&c.scene.localLights)
}

// addStudioLight lights a scene that has no light: a warm key above the viewer's left shoulder, a
// cool fill from the right, and enough ambient light that nothing is black.
func (c *collector) addStudioLight() {
	lights := c.lights
	eye := &c.frame.Eye
	lights.Ambient = NewVector3(0.24, 0.25, 0.27)
	lights.Suns = append(lights.Suns,
		pipeline.Sun{ToLight: eye.Direction(NewVector3(-0.4, 0.7, 0.6).Unit()), Color: NewVector3(0.76, 0.73, 0.68)},
		pipeline.Sun{ToLight: eye.Direction(NewVector3(0.8, -0.1, 0.5).Unit()), Color: NewVector3(0.13, 0.14, 0.17)})
}

// groupNumber returns what a surface calls a light group, whose lights it gathers on first use.
func (c *collector) groupNumber(group *LightGroup) int {
	if group == nil || !group.Active {
		return 0
	}
	if number := c.groups[group]; number != 0 {
		return number
	}
	n := len(c.frame.Groups)
	c.frame.Groups = slices.Grow(c.frame.Groups, 1)[:n+1] // Brings back the memory of an earlier frame.
	c.lights = &c.frame.Groups[n]
	c.group = n + 1
	c.groups[group] = n + 1
	c.shineOnly(group.Lights)
	return n + 1
}

// replaceLights has some lights shine instead of those that have just been gathered from the scene.
func (c *collector) replaceLights(lights []ILight) {
	c.shadowed = emptied(c.shadowed)
	c.shineOnly(lights)
}

func (c *collector) shineOnly(lights []ILight) {
	c.lights.Reset()
	for _, light := range lights {
		if light != nil {
			c.add(light.base())
		}
	}
}

// keepNearestLamps cuts the slots of the lamps in view to the camera's limit.
func (c *collector) keepNearestLamps() {
	lamps := c.scene.localLights.nodes
	eye := c.frame.Eye.Origin
	c.slots = slices.DeleteFunc(c.slots, func(slot int32) bool { return lamps[slot].hidden })
	slices.SortFunc(c.slots, func(a, b int32) int {
		return cmp.Or(cmp.Compare(lamps[a].WorldPosition().DistanceSquared(eye), lamps[b].WorldPosition().DistanceSquared(eye)), cmp.Compare(a, b))
	})
	c.slots = c.slots[:min(len(c.slots), c.maxLamps)]
}

// A shadowRequest is a light that casts shadows, and where it stands among the frame's.
type shadowRequest struct {
	caster       shadowCaster
	group, index int
}

func (c *collector) wantShadow(caster shadowCaster, index int) {
	c.shadowed = append(c.shadowed, shadowRequest{caster, c.group, index})
}

// grant tells the light which map is its own.
func (r *shadowRequest) grant(frame *pipeline.Frame, index int) {
	lights := &frame.Lights
	if r.group > 0 {
		lights = &frame.Groups[r.group-1]
	}
	if _, sun := r.caster.(*DirectionalLight); sun {
		lights.Suns[r.index].Shadow = int32(index + 1)
	} else {
		lights.Punctual[r.index].Shadow = int32(index + 1)
	}
}
