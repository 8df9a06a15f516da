package ffmpeg

import (
	"fmt"
	"math"
	"strings"

	"github.com/asticode/go-astiav"
)

// A layout is how a decoded frame stores its picture. It may change in the middle of a video.
type layout struct {
	width, height int
	pixelAspect   float64 // a pixel's width over its height
	format        astiav.PixelFormat
	colourSpace   astiav.ColorSpace
	colourRange   astiav.ColorRange
	interlaced    bool
}

func layoutOf(f *astiav.Frame, pixelAspect astiav.Rational) layout {
	l := layout{f.Width(), f.Height(), 1, f.PixelFormat(), f.ColorSpace(), f.ColorRange(), f.Flags().Has(astiav.FrameFlagInterlaced)}
	if pixelAspect.Num() > 0 && pixelAspect.Den() > 0 {
		l.pixelAspect = pixelAspect.Float64()
	}
	return l
}

// shownSize returns the size with square pixels. It stretches one side, so that no detail is lost.
func (l layout) shownSize() (width, height int) {
	return int(math.Round(float64(l.width) * max(l.pixelAspect, 1))), int(math.Round(float64(l.height) / min(l.pixelAspect, 1)))
}

// A filter turns decoded frames of one layout into upright BGR frames with square pixels.
type filter struct {
	layout layout
	graph  *astiav.FilterGraph
	source *astiav.BuffersrcFilterContext
	sink   *astiav.BuffersinkFilterContext
}

func newFilter(stream *astiav.Stream, l layout) (*filter, error) {
	f := &filter{layout: l, graph: astiav.AllocFilterGraph()}
	f.graph.SetThreadCount(1)
	if err := f.connect(stream.TimeBase(), steps(stream.CodecParameters(), l)); err != nil {
		f.close()
		return nil, fmt.Errorf("converting %s pixels: %w", l.format, err)
	}
	return f, nil
}

// steps returns the filter's work, in FFmpeg's filter language.
func steps(stream *astiav.CodecParameters, l layout) string {
	var steps []string
	if l.interlaced {
		steps = append(steps, "bwdif=mode=send_frame:deint=interlaced")
	}
	width, height := l.shownSize()
	scale := fmt.Sprintf("scale=%d:%d", width, height)
	// PQ, one of the two kinds of HDR, needs tone mapping. The other, HLG, is made to be shown as it is.
	if stream.ColorTransferCharacteristic() == astiav.ColorTransferCharacteristicSmpte2084 {
		scale += ":out_transfer=bt709:out_primaries=bt709:intent=perceptual"
	}
	steps = append(steps, scale, "format=bgr24")
	if matrix, ok := stream.SideData().DisplayMatrix().Get(); ok {
		steps = append(steps, orientationSteps(matrix)...)
	}
	return strings.Join(steps, ",")
}

// orientationSteps applies a display matrix, to the nearest quarter turn. The matrix shows a stored
// point (x, y) at (ax + cy, bx + dy), and so may also mirror it.
func orientationSteps(matrix *astiav.DisplayMatrix) (steps []string) {
	signed := func(i int) float64 { return float64(int32(matrix[i])) }
	a, b, c, d := signed(0), signed(1), signed(3), signed(4)
	across, down := a, d
	if math.Abs(b) > math.Abs(a) {
		steps, across, down = append(steps, "transpose=cclock_flip"), c, b // exchanges x and y
	}
	if across < 0 {
		steps = append(steps, "hflip")
	}
	if down < 0 {
		steps = append(steps, "vflip")
	}
	return steps
}

func (f *filter) connect(timeBase astiav.Rational, steps string) (err error) {
	if f.source, err = f.graph.NewBuffersrcFilterContext(astiav.FindFilterByName("buffer"), "in"); err != nil {
		return err
	}
	if f.sink, err = f.graph.NewBuffersinkFilterContext(astiav.FindFilterByName("buffersink"), "out"); err != nil {
		return err
	}
	parameters := astiav.AllocBuffersrcFilterContextParameters()
	defer parameters.Free()
	parameters.SetWidth(f.layout.width)
	parameters.SetHeight(f.layout.height)
	parameters.SetPixelFormat(f.layout.format)
	parameters.SetColorSpace(f.layout.colourSpace)
	parameters.SetColorRange(f.layout.colourRange)
	parameters.SetTimeBase(timeBase)
	if err := f.source.SetParameters(parameters); err != nil {
		return err
	}
	if err := f.source.Initialize(nil); err != nil {
		return err
	}

	from, to := astiav.AllocFilterInOut(), astiav.AllocFilterInOut()
	defer from.Free()
	defer to.Free()
	from.SetName("in")
	from.SetFilterContext(f.source.FilterContext())
	to.SetName("out")
	to.SetFilterContext(f.sink.FilterContext())
	if err := f.graph.Parse(steps, to, from); err != nil {
		return err
	}
	return f.graph.Configure()
}

// accepts reports whether the filter can take frames of a layout. The deinterlacer passes
// progressive frames through, and some videos mix the two kinds.
func (f *filter) accepts(l layout) bool {
	l.interlaced = l.interlaced || f.layout.interlaced
	return l == f.layout
}

// put takes the frame's contents.
func (f *filter) put(frame *astiav.Frame) error { return f.source.AddFrame(frame, 0) }

// finish says that no more frames will be put.
func (f *filter) finish() error { return f.source.AddFrame(nil, 0) }

// get returns ErrEagain when it needs another frame put, and ErrEof when it has finished.
func (f *filter) get(frame *astiav.Frame) error { return f.sink.GetFrame(frame, 0) }

func (f *filter) close() { f.graph.Free() }
