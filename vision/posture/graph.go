package posture

import "github.com/handplay/handplay/vision/hand"

// A Graph is an ONNX graph that is being built. Each method returns the name of a new value.
type Graph interface {
	Add(op string, attributes map[string]any, inputs ...string) string
	Floats(values []float32, shape ...int) string
	Ints(values ...int) string
}

// AddFeatures adds nodes that compute [Posture.Features] from one hand's landmarks, and returns their
// result. The landmarks also stand in for the hand's world points, and its score is 1.
func AddFeatures(g Graph, landmarks string) string {
	b := builder{g, g.Add("Reshape", nil, landmarks, g.Ints(hand.Joints, 3))}
	palm := b.Add("ReduceSum", nil, b.length(b.spans(palmSpans[:]...)))
	palm = b.Add("Max", nil, b.Add("Div", nil, palm, b.number(palmLengths)), b.number(1e-6))
	inPalms := func(spans ...span) string { return b.Add("Div", nil, b.length(b.spans(spans...)), palm) }

	var pairs, reaches []span
	for i, joint := range shapeJoints {
		for _, other := range shapeJoints[:i] {
			pairs = append(pairs, span{other, joint})
		}
	}
	shape := []string{inPalms(pairs...)}
	for base := hand.ThumbCMC; base < hand.Joints; base += 4 {
		bones := []span{{hand.Wrist, base}, {base, base + 1}, {base + 1, base + 2}, {base + 2, base + 3}}
		shape = append(shape, b.dot(b.directions(bones[:3]...), b.directions(bones[1:]...)))
		if base > hand.ThumbCMC {
			shape = append(shape, b.length(b.Add("Sub", nil, b.directions(span{base, base + 3}), b.directions(span{base - 4, base - 1}))))
		}
		reaches = append(reaches, span{hand.Wrist, base + 3})
	}
	index := span{hand.IndexMCP, hand.IndexTip}
	pointing := b.directions(span{hand.Wrist, hand.MiddleMCP}, index, index, span{hand.ThumbMCP, hand.ThumbTip})
	pointing = b.Add("Max", nil, pointing, b.Add("Mul", nil, pointing, b.Floats([]float32{-1, 1, 1}, 3))) // |x|, y and z
	facing := b.unit(b.cross(b.spans(span{hand.Wrist, hand.IndexMCP}), b.spans(span{hand.Wrist, hand.LittleMCP})))

	return b.join(b.number(1), b.join(shape...), b.join(shape...), inPalms(reaches...), pointing,
		b.Add("Abs", nil, b.columns(facing, 2)), b.number(1), b.Floats(make([]float32, Size-handSize), Size-handSize))
}

// A builder makes values that have a row of x, y and z for each vector, or a row of one number.
type builder struct {
	Graph
	joints string
}

func (b builder) number(x float32) string { return b.Floats([]float32{x}, 1) }

func (b builder) spans(spans ...span) string {
	var from, to []int
	for _, s := range spans {
		from, to = append(from, int(s.from)), append(to, int(s.to))
	}
	return b.Add("Sub", nil, b.Add("Gather", nil, b.joints, b.Ints(to...)), b.Add("Gather", nil, b.joints, b.Ints(from...)))
}

func (b builder) directions(spans ...span) string { return b.unit(b.spans(spans...)) }

func (b builder) dot(x, y string) string {
	return b.Add("ReduceSum", nil, b.Add("Mul", nil, x, y), b.Ints(1))
}

func (b builder) length(x string) string { return b.Add("Sqrt", nil, b.dot(x, x)) }

func (b builder) unit(x string) string {
	return b.Add("Div", nil, x, b.Add("Max", nil, b.length(x), b.number(1e-12)))
}

func (b builder) columns(x string, which ...int) string {
	return b.Add("Gather", map[string]any{"axis": 1}, x, b.Ints(which...))
}

func (b builder) cross(x, y string) string {
	product := func(x, y string) string { return b.Add("Mul", nil, b.columns(x, 1, 2, 0), b.columns(y, 2, 0, 1)) }
	return b.Add("Sub", nil, product(x, y), product(y, x))
}

// join returns all the values' numbers in one list.
func (b builder) join(values ...string) string {
	var lists []string
	for _, value := range values {
		lists = append(lists, b.Add("Reshape", nil, value, b.Ints(-1)))
	}
	return b.Add("Concat", map[string]any{"axis": 0}, lists...)
}
