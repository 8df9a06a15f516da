package ffmpeg

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/asticode/go-astiav"
)

// streamOptions begin to give frames soon. FFmpeg would otherwise study the first five seconds.
const streamOptions = "analyzeduration=300000 fpsprobesize=0 "

// pipeOptions leave out playlists, which would make FFmpeg open whatever they point to.
const pipeOptions = streamOptions + "format_whitelist=mov,matroska,avi,mpegts,mpeg,flv,ogg,asf,nut,ivf," +
	"yuv4mpegpipe,h264,hevc,gif,mjpeg,mpjpeg,jpeg_pipe,png_pipe"

// urlOptions keep a playlist away from local files, and give up on a server that is silent for ten seconds.
const urlOptions = streamOptions + "protocol_whitelist=http,https,tcp,tls,rtp,srtp,udp,crypto,httpproxy " +
	"timeout=10000000 rw_timeout=10000000 rtsp_flags=prefer_tcp allowed_media_types=video tls_verify=1"

// Open opens a video file.
func Open(path string, checkSize SizeCheck) (*Decoder, error) {
	// Without the prefix, FFmpeg takes a name with a colon in it for a URL.
	return newDecoder(checkSize).open("file:"+path, "", func(error) error { return ErrNoVideo })
}

// OpenReader opens a video that is read in order, unless r can seek.
func OpenReader(r io.Reader, checkSize SizeCheck) (*Decoder, error) {
	var seek astiav.IOContextSeekFunc
	if s, ok := r.(io.Seeker); ok {
		seek = s.Seek
	}
	input, err := astiav.AllocIOContext(32<<10, false, r.Read, seek, nil)
	if err != nil {
		return nil, err
	}
	d := newDecoder(checkSize)
	d.file.SetPb(input)
	d.release = input.Free
	return d.open("", pipeOptions, func(error) error { return ErrNoVideo })
}

// OpenURL opens an RTSP or HTTP stream. Opening and reading stop when ctx is done.
func OpenURL(ctx context.Context, url string, checkSize SizeCheck) (*Decoder, error) {
	d, interrupter := newDecoder(checkSize), astiav.NewIOInterrupter()
	d.file.SetIOInterrupter(interrupter)
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		<-ctx.Done()
		interrupter.Interrupt()
	})
	d.release = func() {
		cancel()
		watching.Wait()
		interrupter.Free()
	}
	return d.open(url, urlOptions+authorities(), func(err error) error { return err })
}

// authorities returns the option that names the system's certificates. FFmpeg's own would be in conda's folder.
func authorities() string {
	for _, path := range []string{os.Getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/cert.pem", "/etc/ssl/cert.pem"} {
		if _, err := os.Stat(path); err == nil {
			return " ca_file='" + path + "'"
		}
	}
	return ""
}

// open closes d if it fails. Explain words a failure to open the input itself.
func (d *Decoder) open(input, options string, explain func(error) error) (*Decoder, error) {
	dictionary := astiav.NewDictionary()
	defer dictionary.Free()
	err := dictionary.ParseString(options, "=", " ", 0)
	if err == nil {
		if err = d.file.OpenInput(input, nil, dictionary); err != nil {
			err = explain(err)
		} else {
			err = d.openCodec()
		}
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// IsLive reports whether the input states no length.
func (d *Decoder) IsLive() bool { return d.file.Duration() <= 0 }

// IsTimed reports whether the frames have true timestamps. FFmpeg gives those of a series of JPEGs 25 a second.
func (d *Decoder) IsTimed() bool {
	name := d.file.InputFormat().Name()
	return name != "mpjpeg" && name != "mjpeg" && name != "jpeg_pipe"
}

// Broke returns the error that ended the input early, if one did.
func (d *Decoder) Broke() error {
	if errors.Is(d.readErr, astiav.ErrEof) {
		return nil
	}
	return d.readErr
}
