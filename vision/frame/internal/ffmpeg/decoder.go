// Package ffmpeg decodes a video with FFmpeg's libraries, and gives each frame as a video
// player shows it.
//
// OpenCV's reader also uses FFmpeg, but it returns interlaced frames black, ignores the shape of
// the pixels, and stretches every frame to the size of the first.
package ffmpeg

import (
	"errors"
	"io"
	"math"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/asticode/go-astiav"
)

const (
	// Up to this size one thread decodes faster than the networks read, and more only cost memory.
	oneThreadPixels = 1280 * 720
	maxThreads      = 4
)

// ErrNoVideo is the error for a file with no video stream that can be decoded.
var ErrNoVideo = errors.New("no video stream (is it audio only?)")

// Quiet silences FFmpeg's log, unless $OPENCV_FFMPEG_LOGLEVEL gives a level. OpenCV sets the same
// log from that variable when it writes a video.
func Quiet() {
	const variable = "OPENCV_FFMPEG_LOGLEVEL"
	level, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		level = int(astiav.LogLevelQuiet)
		_ = os.Setenv(variable, strconv.Itoa(level)) // fails only for a malformed name
	}
	astiav.SetLogLevel(astiav.LogLevel(level))
}

// A SizeCheck refuses frames that are too large to convert.
type SizeCheck func(width, height int) error

// A Decoder reads the frames of one file or stream.
type Decoder struct {
	checkSize SizeCheck
	release   func() // frees what the input needs, if anything
	readErr   error  // that ended the input
	file      *astiav.FormatContext
	stream    *astiav.Stream
	codec     *astiav.CodecContext
	packet    *astiav.Packet
	decoded   *astiav.Frame
	pending   bool // decoded holds a frame that the filter has not been given
	filter    *filter
	shown     *astiav.Frame
}

func newDecoder(checkSize SizeCheck) *Decoder {
	return &Decoder{
		checkSize: checkSize, file: astiav.AllocFormatContext(),
		packet: astiav.AllocPacket(), decoded: astiav.AllocFrame(), shown: astiav.AllocFrame(),
	}
}

func (d *Decoder) openCodec() error {
	if d.file.FindStreamInfo(nil) != nil {
		return ErrNoVideo
	}
	stream, codec, err := d.file.FindBestStream(astiav.MediaTypeVideo, -1, -1)
	if err != nil || stream.DispositionFlags().Has(astiav.DispositionFlagAttachedPic) {
		return ErrNoVideo
	}
	d.stream, d.codec = stream, astiav.AllocCodecContext(codec)
	parameters := stream.CodecParameters()
	if err := errors.Join(d.checkSize(parameters.Width(), parameters.Height()), parameters.ToCodecContext(d.codec)); err != nil {
		return err
	}
	d.codec.SetThreadCount(1)
	if parameters.Width()*parameters.Height() > oneThreadPixels {
		d.codec.SetThreadCount(min(runtime.GOMAXPROCS(0), maxThreads))
	}
	return d.codec.Open(codec, nil)
}

// Close frees the decoder.
func (d *Decoder) Close() {
	if d.filter != nil {
		d.filter.close()
	}
	if d.codec != nil {
		d.codec.Free()
	}
	d.file.CloseInput()
	d.file.Free()
	if d.release != nil {
		d.release()
	}
	d.packet.Free()
	d.decoded.Free()
	d.shown.Free()
}

// Next moves to the next frame, and returns its size. It returns io.EOF after the last.
func (d *Decoder) Next() (width, height int, err error) {
	d.shown.Unref()
	for {
		if d.filter != nil {
			switch err := d.filter.get(d.shown); {
			case err == nil:
				return d.shown.Width(), d.shown.Height(), nil
			case errors.Is(err, astiav.ErrEof):
				d.filter.close()
				d.filter = nil
			case !errors.Is(err, astiav.ErrEagain):
				return 0, 0, err
			}
		}
		if err := d.feedFilter(); err != nil {
			return 0, 0, err
		}
	}
}

// CopyPixels writes the current frame as rows of BGR pixels with no padding.
func (d *Decoder) CopyPixels(pix []byte) error {
	_, err := d.shown.ImageCopyToBuffer(pix, 1)
	return err
}

// Time returns the current frame's timestamp, if the file gives it one. The first need not be zero.
func (d *Decoder) Time() (_ time.Duration, known bool) {
	if d.shown.Pts() == astiav.NoPtsValue {
		return 0, false
	}
	seconds := float64(d.shown.Pts()) * d.filter.sink.TimeBase().Float64()
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond, true
}

// feedFilter gives the filter the next decoded frame. A filter is made for one layout, so when the
// layout changes it is told to finish, and the frame waits for a new one.
func (d *Decoder) feedFilter() error {
	if !d.pending {
		err := d.decode()
		if errors.Is(err, io.EOF) && d.filter != nil {
			return d.filter.finish()
		} else if err != nil {
			return err
		}
		d.pending = true
	}
	layout := layoutOf(d.decoded, d.file.GuessSampleAspectRatio(d.stream, d.decoded))
	if d.filter == nil {
		err := d.checkSize(layout.shownSize())
		if err == nil {
			d.filter, err = newFilter(d.stream, layout)
		}
		if err != nil {
			return err
		}
	}
	if !d.filter.accepts(layout) {
		return d.filter.finish()
	}
	d.pending = false
	return d.filter.put(d.decoded)
}

// decode fills d.decoded. Like a player, it skips what it cannot decode.
func (d *Decoder) decode() error {
	for {
		switch err := d.codec.ReceiveFrame(d.decoded); {
		case err == nil:
			if d.decoded.Pts() == astiav.NoPtsValue {
				d.decoded.SetPts(d.decoded.PktDts()) // AVI stores no presentation times
			}
			return nil
		case errors.Is(err, astiav.ErrEof):
			return io.EOF
		case errors.Is(err, astiav.ErrEagain):
			if err := d.sendPacket(); err != nil {
				return err
			}
		}
	}
}

func (d *Decoder) sendPacket() error {
	defer d.packet.Unref()
	switch d.readErr = d.file.ReadFrame(d.packet); {
	case d.readErr != nil:
		if d.codec.SendPacket(nil) != nil { // asks for the frames that the codec holds back
			return io.EOF
		}
	case d.packet.StreamIndex() == d.stream.Index() && d.packet.Size() > 0:
		_ = d.codec.SendPacket(d.packet) // a damaged packet is skipped
	}
	return nil
}
