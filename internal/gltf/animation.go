package gltf

import (
	"errors"
	"fmt"
)

type animationJSON struct {
	named
	extended
	Channels []channelJSON
	Samplers []animationSamplerJSON
}

type channelJSON struct {
	Sampler *int
	Target  struct {
		Node       *int
		Path       string
		Extensions struct {
			Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
	}
}

// An animationSamplerJSON is an animation's sampler.
type animationSamplerJSON struct {
	Input, Output *int
	Interpolation string
}

func (d *decoder) readAnimations() (err error) {
	d.doc.Animations, err = convertAll("animation", d.file.Animations, d.animation)
	return err
}

func (d *decoder) animation(in animationJSON) (Animation, error) {
	animation := Animation{Name: in.Name, Extras: in.extras()}
	for i, c := range in.Channels {
		channel, err := d.channel(c, in.Samplers)
		if err != nil {
			return Animation{}, wrapError("channel", i, "", err)
		}
		// A channel that is left out still counts, so that a loop keeps the length it was made with.
		animation.Duration = max(animation.Duration, channel.Times[len(channel.Times)-1])
		if channel.Values != nil {
			animation.Channels = append(animation.Channels, channel)
		} else if pointer := c.Target.Extensions.Pointer.Pointer; pointer != "" {
			d.warn("a property cannot be animated, so it stays as it is", "pointer", pointer)
		}
	}
	return animation, nil
}

// channel converts a channel. One whose target is not known has only its times.
func (d *decoder) channel(in channelJSON, samplers []animationSamplerJSON) (Channel, error) {
	sampler, err := requiredIndex("sampler", in.Sampler, len(samplers))
	if err != nil {
		return Channel{}, err
	}
	channel, known, err := d.target(in)
	if err != nil {
		return Channel{}, err
	}
	if err := d.readKeys(&channel, samplers[sampler], known); err != nil {
		return Channel{}, wrapError("sampler", sampler, "", err)
	}
	return channel, nil
}

// target returns a channel with all but its keys, and whether it drives something that Facet knows.
func (d *decoder) target(in channelJSON) (c Channel, known bool, err error) {
	if in.Target.Path == "pointer" {
		return d.pointerTarget(in.Target.Extensions.Pointer.Pointer)
	}
	node, err := optionalIndex("node", in.Target.Node, len(d.doc.Nodes))
	if err != nil || node == None {
		return c, false, err
	}
	return d.nodeTarget(node, in.Target.Path)
}

func (d *decoder) nodeTarget(node int, path string) (c Channel, known bool, err error) {
	switch path {
	case "translation":
		return Channel{Node: node, Property: Translation, Width: 3}, true, nil
	case "rotation":
		return Channel{Node: node, Property: Rotation, Width: 4}, true, nil
	case "scale":
		return Channel{Node: node, Property: Scale, Width: 3}, true, nil
	case "weights":
		mesh := d.doc.Nodes[node].Mesh
		if mesh == None || len(d.doc.Meshes[mesh].Weights) == 0 {
			return c, false, wrapError("node", node, d.doc.Nodes[node].Name, errors.New("no morph targets to weight"))
		}
		return Channel{Node: node, Property: Weights, Width: len(d.doc.Meshes[mesh].Weights)}, true, nil
	}
	return c, false, nil
}

func (d *decoder) readKeys(c *Channel, in animationSamplerJSON, withValues bool) (err error) {
	if in.Input == nil || in.Output == nil {
		return errors.New("it needs both an input and an output")
	}
	if c.Times, err = d.timeline(*in.Input); err != nil {
		return fmt.Errorf("input: %w", err)
	}
	if !withValues {
		return nil
	}
	if c.Interpolation, err = interpolation(in.Interpolation); err != nil {
		return err
	}
	if c.Values, err = d.floatsOfType(*in.Output, c.outputType()); err != nil {
		return fmt.Errorf("output: %w", err)
	}
	want := int64(len(c.Times)) * int64(c.Width)
	if c.Interpolation == CubicSpline {
		want *= 3
	}
	if int64(len(c.Values)) != want {
		return fmt.Errorf("output: %d numbers, but %d keys need %d", len(c.Values), len(c.Times), want)
	}
	return nil
}

// timeline returns an accessor of key times. Callers share the slice.
func (d *decoder) timeline(index int) ([]float32, error) {
	if times, ok := d.timelines[index]; ok {
		return times, nil
	}
	times, err := d.floatsOfType(index, "SCALAR")
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return nil, fmt.Errorf("key %d goes back in time, from %v to %v", i, times[i-1], times[i])
		}
	}
	d.timelines[index] = times
	return times, nil
}

func interpolation(name string) (Interpolation, error) {
	switch name {
	case "", "LINEAR":
		return Linear, nil
	case "STEP":
		return Step, nil
	case "CUBICSPLINE":
		return CubicSpline, nil
	}
	return 0, fmt.Errorf("unknown interpolation %q", name)
}

func (c *Channel) outputType() string {
	if c.Property == Weights {
		return "SCALAR"
	}
	return [...]string{1: "SCALAR", "VEC2", "VEC3", "VEC4"}[c.Width]
}
