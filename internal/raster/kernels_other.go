//go:build !amd64 || purego

package raster

func cover(e *easel, from, to int, dst []patch) int { return coverGo(e, from, to, dst) }
func interpolate(e *easel, patches []patch)         { interpolateGo(e, patches) }
func sampleNearest(e *easel, count int)             { sampleNearestGo(e, count) }
func sampleLinear(e *easel, count int)              { sampleLinearGo(e, count) }
func merge(e *easel, patches []patch)               { mergeGo(e, patches) }
