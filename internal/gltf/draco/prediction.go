package draco

// A predictionScheme guesses each value from those before it. The stream holds corrections to the guesses.
type predictionScheme int8

const (
	noPrediction       predictionScheme = -2
	difference         predictionScheme = 0
	parallelogram      predictionScheme = 1
	multiParallelogram predictionScheme = 4
	portableTexCoords  predictionScheme = 5
	geometricNormal    predictionScheme = 6
)

// The transforms, which say how a correction applies to a prediction.
const (
	wrapTransform       = 1
	octahedronTransform = 3
)

// A predictor turns the corrections of an attribute into its portable values, in place and in order.
type predictor struct {
	*ordering
	data       []int32
	components int
}

func (p *predictor) value(i int32) []int32 { return p.data[int(i)*p.components:][:p.components] }

// before returns the value before i, which is the prediction when there is no better one.
func (p *predictor) before(i int32) []int32 {
	if i == 0 {
		return make([]int32, p.components)
	}
	return p.value(i - 1)
}

// readPredicted sets the portable values of an attribute. Positions may be nil.
func readPredicted(r *reader, a, positions *storedAttribute) (err error) {
	scheme := predictionScheme(r.byte())
	var transform byte
	if scheme != noPrediction {
		transform = r.byte()
	}
	a.portable, err = readCorrections(r, a.ordering.values, a.portableComponents())
	if err != nil {
		return err
	}
	if transform != octahedronTransform {
		unzigzag(a.portable)
	}
	p := &predictor{a.ordering, a.portable, a.portableComponents()}
	wraps := transform == wrapTransform
	folds := transform == octahedronTransform && a.coding == octahedral
	switch {
	case scheme == noPrediction:
		return nil
	case scheme == difference && wraps:
		return p.restoreDifferences(r)
	case scheme == difference && folds:
		return p.restoreNormalDifferences(r)
	case p.table == nil:
		return r.errorf("prediction scheme %d with transform %d is not supported in a sequential mesh", scheme, transform)
	case scheme == parallelogram && wraps:
		return p.restoreParallelograms(r)
	case scheme == multiParallelogram && wraps:
		return p.restoreMultiParallelograms(r)
	case scheme == portableTexCoords && wraps && p.components == 2:
		return p.restoreTexCoords(r, positions)
	case scheme == geometricNormal && folds:
		return p.restoreGeometricNormals(r, positions)
	}
	return r.errorf("prediction scheme %d with transform %d is not supported for this attribute", scheme, transform)
}

// readCorrections reads numbers that are entropy coded, or else all of one size.
func readCorrections(r *reader, count, components int) ([]int32, error) {
	if compressed := r.byte() != 0; compressed {
		return readSymbols(r, count, components)
	}
	size := int(r.byte())
	if size > 4 {
		return nil, r.errorf("a number is %d bytes wide", size)
	}
	corrections := allocate[int32](r, count, components)
	readUints(r, corrections, size)
	return corrections, r.err
}

func (p *predictor) restoreDifferences(r *reader) error {
	w := readWrap(r)
	for i := range int32(p.values) {
		w.restore(p.value(i), p.before(i))
	}
	return r.err
}

// gatherPositions returns the quantized position at each value.
func (p *predictor) gatherPositions(r *reader, positions *storedAttribute) ([][3]int32, error) {
	if positions == nil {
		return nil, r.errorf("its prediction needs quantized positions before it")
	}
	gathered := allocate[[3]int32](r, p.values, 1)
	if r.err != nil {
		return nil, r.err
	}
	for point, value := range p.pointValues {
		gathered[value] = [3]int32(positions.portable[3*int(positions.ordering.pointValues[point]):])
	}
	return gathered, nil
}

// A wrap is the range of an attribute's components. Corrections wrap around it, which keeps them small.
type wrap struct{ low, high int32 }

func readWrap(r *reader) wrap { return wrap{low: r.int32(), high: r.int32()} }

// restore turns a correction into its value.
func (w wrap) restore(correction, prediction []int32) {
	period := w.high - w.low + 1
	for i := range correction {
		v := min(max(prediction[i], w.low), w.high) + correction[i]
		if v > w.high {
			v -= period
		} else if v < w.low {
			v += period
		}
		correction[i] = v
	}
}
