package tflite

import (
	"slices"
	"strings"
	"testing"

	flatbuffers "github.com/google/flatbuffers/go"
)

// oneOperator builds a model that passes tensor `from` through a builtin operator to tensor 1.
func oneOperator(name string, from int32) []byte {
	b := flatbuffers.NewBuilder(0)
	type offset = flatbuffers.UOffsetT
	ints := func(values ...int32) offset {
		b.StartVector(4, len(values), 4)
		for _, v := range slices.Backward(values) {
			b.PrependInt32(v)
		}
		return b.EndVector(len(values))
	}
	object := func(fields ...offset) offset {
		b.StartObject(len(fields))
		for i, field := range fields {
			b.PrependUOffsetTSlot(i, field, 0)
		}
		return b.EndObject()
	}
	list := func(tables ...offset) offset { return b.CreateVectorOfTables(tables) }

	b.StartObject(4)
	b.PrependInt32Slot(3, int32(slices.Index(builtins, name)), 0)
	code := b.EndObject()
	tensors := list(object(ints(1, 4)), object(ints(1, 4)))
	graph := object(tensors, ints(0), ints(1), list(object(0, ints(from), ints(1))))
	b.FinishWithFileIdentifier(object(0, list(code), list(graph), 0, list(object())), []byte("TFL3"))
	return b.FinishedBytes()
}

func TestAKnownOperatorIsConverted(t *testing.T) {
	g, err := Convert(oneOperator("LOGISTIC", 0), Options{})
	if err != nil || g.Nodes[0].Op != "Sigmoid" {
		t.Fatalf("got %+v, %v, want a Sigmoid", g, err)
	}
}

func TestWhatCannotBeConvertedIsRefusedWithTheReason(t *testing.T) {
	whole := oneOperator("LOGISTIC", 0)
	for want, data := range map[string][]byte{
		"operator LSTM is not supported":           oneOperator("LSTM", 0),
		"operator TRANSPOSE_CONV is not supported": oneOperator("TRANSPOSE_CONV", 0),
		"depends on itself":                        oneOperator("LOGISTIC", 1),
		"not a TFLite model":                       []byte("plain text, not a model"),
		"cut short":                                whole[:len(whole)/2],
	} {
		if _, err := Convert(data, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func FuzzConvert(f *testing.F) {
	for _, name := range []string{"LOGISTIC", "RESHAPE", "CONV_2D", "PAD", "CONCATENATION"} {
		f.Add(oneOperator(name, 0))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if g, err := Convert(data, Options{}); err == nil && len(g.Encode()) == 0 {
			t.Error("no error and no file")
		}
	})
}
