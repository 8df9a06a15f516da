package hands

import "embed"

// Networks holds palm.onnx, hand.onnx and hand-int8.onnx, which scripts/networks trains. They take
// RGB bytes, row by row; the eight-bit one takes RGBA.
//
//go:embed *.onnx
var Networks embed.FS
