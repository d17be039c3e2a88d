package occlusion

// Work is counted in triangles, so that the same frames always give the same decisions. These are from profiles. A triangle
// takes some 20 ns, whether it is rasterized or handed to Ebitengine.
const (
	testCost = 2
	itemCost = 16
	tileCost = 100

	longestPause = 64 // In renders.

	// The occluders may have a fraction of the triangles that were last hidden, within these limits.
	budgetFraction              = 8
	leastBudget, greatestBudget = 20_000, 60_000
)

// A ledger weighs what culling costs against what it saves. While it does not pay it is tried less and less often: exponential
// back-off.
type ledger struct {
	budget, cost, gain int // Of this render.
	pause, wait        int
	warm               bool // Culling was tried in the last render.
}

// isDue starts a render.
func (l *ledger) isDue() bool {
	l.budget = min(max(l.gain/budgetFraction, leastBudget), greatestBudget)
	l.cost, l.gain = 0, 0
	l.wait = max(l.wait-1, -1)
	l.warm = l.warm && l.wait < 0
	return l.wait < 0
}

// settle ends one in which culling was tried. A cold try also pays for drawing hidden things as occluders, so one that comes
// near is followed by another.
func (l *ledger) settle() {
	switch {
	case l.gain >= l.cost:
		l.pause = 0
	case l.warm || 2*l.gain < l.cost:
		l.pause = min(2*l.pause+1, longestPause)
		l.wait = l.pause
	}
	l.warm = true
}
