package gametest

import (
	"slices"
	"testing"
	"time"
)

// Ratio times two jobs in turn, and reports their medians and the ratio of the second to the first.
func Ratio(b *testing.B, baseline, subject func() time.Duration) {
	var times [2][]time.Duration
	for b.Loop() {
		times[0] = append(times[0], baseline())
		times[1] = append(times[1], subject())
	}
	median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/2]) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(0)/1e6, "baseline-ms")
	b.ReportMetric(median(1)/1e6, "ms")
	b.ReportMetric(median(1)/median(0), "ratio")
}
