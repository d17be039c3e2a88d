package rigid

import (
	"testing"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/lane/lanetest"
)

const testSlots = 2*lane.Count + 1

// fillSides gives each lane bodies of its own, as colouring does, of which some stand still.
func fillSides(s lanetest.Source, a, b *bodyLanes) {
	for i, slot := range s.Perm(2 * lane.Count) {
		side := [...]*bodyLanes{a, b}[i%2]
		side.slots[i/2] = int32(slot + 1)
		side.writes[i/2] = int32((slot + 1) * min(s.IntN(4), 1))
	}
}

func someMotions(s lanetest.Source) []motion {
	return lanetest.Fill(s, new([testSlots]motion), -1, 1)[:]
}
func someBodies(s lanetest.Source) []massProperties {
	return lanetest.Fill(s, new([testSlots]massProperties), 0, 1)[:]
}

func someContacts(s lanetest.Source) []contactBatch {
	batches := lanetest.Fill(s, new([2]contactBatch), -1, 1)[:]
	for i := range batches {
		fillSides(s, &batches[i].a, &batches[i].b)
		batches[i].count, batches[i].sizes = 1+s.Int32N(4), lane.Splat(float32(1+s.IntN(2)))
		batches[i].points[0].speed = lane.Splat(-2)
	}
	return batches
}

func someJoints(s lanetest.Source) ([]jointBatch, []jointRow) {
	batches := lanetest.Fill(s, new([2]jointBatch), 0, 1)[:]
	for i := range batches {
		fillSides(s, &batches[i].a, &batches[i].b)
		batches[i].first, batches[i].count, batches[i].locks = int32(4*i), s.Int32N(5), s.Int32N(4)
	}
	return batches, lanetest.Fill(s, new([8]jointRow), -1, 1)[:]
}

func TestKernelsMatchTheirDescriptions(t *testing.T) {
	seeded := func(arguments func(s lanetest.Source) []any) lanetest.Arguments {
		return func(seed uint64) []any { return arguments(lanetest.NewSource(seed)) }
	}
	settings := func(s lanetest.Source) *contactSettings { return lanetest.Fill(s, new(contactSettings), 0, 1) }
	pushing := seeded(func(s lanetest.Source) []any { return []any{someContacts(s), someMotions(s), new(spill)} })
	lanetest.Check(t, kernels, map[string]lanetest.Arguments{
		"prepareContacts": seeded(func(s lanetest.Source) []any {
			return []any{&someContacts(s)[0], lanetest.Fill(s, new(contactInput), -1, 3), someBodies(s), someMotions(s), settings(s)}
		}),
		"warmContacts": pushing, "bounceContacts": pushing,
		"solveContacts": seeded(func(s lanetest.Source) []any {
			return []any{someContacts(s), someMotions(s), someMotions(s), settings(s), new(spill), s.Bool()}
		}),
		"prepareJoints": seeded(func(s lanetest.Source) []any {
			batches, rows := someJoints(s)
			return []any{&batches[0], rows, someBodies(s)}
		}),
		"solveJoints": seeded(func(s lanetest.Source) []any {
			batches, rows := someJoints(s)
			return []any{batches, rows, someMotions(s), new(spill), s.IntN(3)}
		}),
	}, 24)
}
