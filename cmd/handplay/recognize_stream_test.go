package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bluenviron/gortsplib/v5"
	"github.com/bluenviron/gortsplib/v5/pkg/base"
	"github.com/bluenviron/gortsplib/v5/pkg/description"
	"github.com/bluenviron/gortsplib/v5/pkg/format"

	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/internal/testutil/fixture"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// follow runs recognize on a stream. Await returns the first frame from now on that has a label, and
// interrupt is Ctrl-C.
func follow(t *testing.T, stdin io.Reader, source string) (await func(label string) report.Frame, interrupt func() outcome) {
	t.Helper()
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	printed, stdout := io.Pipe()
	done := make(chan outcome, 1)
	go func() {
		var stderr strings.Builder
		status := run(ctx, []string{"recognize", source, "--game", "rps", "--json"}, stdin, stdout, &stderr)
		stdout.Close()
		done <- outcome{status: status, errors: stderr.String()}
	}()
	interrupt = sync.OnceValue(func() outcome {
		cancel()
		_, _ = io.Copy(io.Discard, printed)
		return <-done
	})
	t.Cleanup(func() { interrupt() })
	lines := bufio.NewScanner(printed)
	return func(label string) report.Frame {
		t.Helper()
		for lines.Scan() {
			if f := objectsIn[report.Frame](t, lines.Text())[0]; f.Label == label {
				return f
			}
		}
		t.Fatalf("no %s came: %+v", label, interrupt())
		return report.Frame{}
	}, interrupt
}

func TestStandardInputIsReadAsItComes(t *testing.T) {
	stdin, pipe := io.Pipe()
	defer pipe.Close()
	await, interrupt := follow(t, stdin, "-")
	for _, label := range []string{"rock", "paper"} {
		go pipe.Write(bytes.Repeat(fixture.JPEG(t, label), 15)) //nolint:errcheck // await fails if it does
		await(label)
	}
	if got := interrupt(); got.status != exitDone {
		t.Errorf("Ctrl-C gave %+v", got)
	}
}

func TestAPipedVideoAndAVideosURLGiveTheEventsOfTheFile(t *testing.T) {
	fixture.Slow(t)
	clip := fixture.Clip(t, "rock", "paper")
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(clip))))
	defer server.Close()
	events := func(stdin io.Reader, source string) string {
		got := execute(t.Context(), stdin, "recognize", source, "--game", "slapjack", "--events")
		return strings.ReplaceAll(got.out, source+" ", "") + got.errors
	}
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	want := events(nil, clip)
	if strings.Count(want, "\n") != 3 || !strings.Contains(want, "slap") {
		t.Fatalf("the file gave\n%swant a rock, a slap and a paper", want)
	}
	for _, container := range []string{"mpegts", "matroska"} {
		piped, err := exec.Command("ffmpeg", "-v", "error", "-i", clip, "-c", "copy", "-f", container, "-").Output()
		check(t, err)
		if got := events(bytes.NewBuffer(piped), "-"); got != want {
			t.Errorf("%s gave\n%swant\n%s", container, got, want)
		}
	}
	indexedAtEnd := filepath.Join(t.TempDir(), "clip.mp4")
	check(t, exec.Command("ffmpeg", "-v", "error", "-i", clip, "-c:v", "mpeg4", "-q:v", "2", "-g", "1", indexedAtEnd).Run())
	file, err := os.Open(indexedAtEnd)
	check(t, err)
	defer file.Close()
	if got, want := events(file, "-"), events(nil, indexedAtEnd); got != want {
		t.Errorf("a redirected file gave\n%swant\n%s", got, want)
	}
	if got := events(nil, server.URL+"/"+filepath.Base(clip)); got != want {
		t.Errorf("the URL gave\n%swant\n%s", got, want)
	}
}

func TestABadStreamIsRefusedWithItsCause(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	secret := strings.Replace(server.URL, "://", "://ada:secret@", 1)
	expect(t, exitFailed, strings.Replace(secret, "secret", "xxxxx", 1)+": Server returned 404", "recognize", secret)
	expect(t, exitFailed, "standard input: unsupported format", "recognize", "-")
	expect(t, exitFailed, "camera 9999: ", "recognize", "--camera", "9999")
	expect(t, exitUsage, "is read alone", "recognize", "-", "a.jpg")

	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "a.jpg"), fixture.JPEG(t, "rock"), 0o600))
	t.Chdir(dir)
	if got := execute(t.Context(), strings.NewReader("ffconcat version 1.0\nfile a.jpg\n"), "recognize", "-"); got.status != exitFailed {
		t.Errorf("a playlist was followed: %+v", got)
	}
}

// expectReconnection reads a stream that shows rock until it is dropped, and paper when it is back.
func expectReconnection(t *testing.T, url string, drop func()) {
	t.Helper()
	await, interrupt := follow(t, nil, url)
	before := await("rock")
	drop()
	after := await("paper")
	if got := interrupt(); after.Time <= before.Time || got.status != exitDone || !strings.Contains(got.errors, "reconnecting") {
		t.Errorf("rock at %v s, paper at %v s, and then %+v", before.Time, after.Time, got)
	}
}

func TestAnHTTPStreamThatDropsIsOpenedAgain(t *testing.T) {
	var picture atomic.Value
	picture.Store(fixture.JPEG(t, "rock"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "multipart/x-mixed-replace; boundary=frame")
		for jpeg := picture.Load().([]byte); r.Context().Err() == nil; time.Sleep(time.Second / fixture.FPS) {
			fmt.Fprintf(w, "--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n", len(jpeg), jpeg)
			w.(http.Flusher).Flush()
		}
	}))
	t.Cleanup(server.Close)
	expectReconnection(t, server.URL+"/video", func() {
		picture.Store(fixture.JPEG(t, "paper"))
		server.CloseClientConnections()
	})
}

type rtspCamera struct {
	stream atomic.Pointer[gortsplib.ServerStream]
}

func (c *rtspCamera) OnDescribe(*gortsplib.ServerHandlerOnDescribeCtx) (*base.Response, *gortsplib.ServerStream, error) {
	return c.OnSetup(nil)
}

func (c *rtspCamera) OnSetup(*gortsplib.ServerHandlerOnSetupCtx) (*base.Response, *gortsplib.ServerStream, error) {
	if stream := c.stream.Load(); stream != nil {
		return &base.Response{StatusCode: base.StatusOK}, stream, nil
	}
	return &base.Response{StatusCode: base.StatusServiceUnavailable}, nil, nil
}

var _ gortsplib.ServerHandlerOnPlay = (*rtspCamera)(nil)

func (*rtspCamera) OnPlay(*gortsplib.ServerHandlerOnPlayCtx) (*base.Response, error) {
	return &base.Response{StatusCode: base.StatusOK}, nil
}

// serveRTSP streams a picture of a label, and returns the server's address.
func serveRTSP(t *testing.T, address, label string) (_ string, stop func()) {
	t.Helper()
	camera, mjpeg, jpeg := new(rtspCamera), new(format.MJPEG), fixture.JPEG(t, label)
	server := &gortsplib.Server{Handler: camera, RTSPAddress: address}
	check(t, server.Start())
	media := &description.Media{Type: description.MediaTypeVideo, Formats: []format.Format{mjpeg}}
	stream := &gortsplib.ServerStream{Server: server, Desc: &description.Session{Medias: []*description.Media{media}}}
	check(t, stream.Initialize())
	camera.stream.Store(stream)
	encoder, err := mjpeg.CreateEncoder()
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var sending sync.WaitGroup
	sending.Go(func() {
		for stamp := uint32(0); ctx.Err() == nil; stamp += uint32(mjpeg.ClockRate() / fixture.FPS) {
			packets, err := encoder.Encode(jpeg)
			if err != nil {
				t.Error(err)
				return
			}
			for _, packet := range packets {
				packet.Timestamp = stamp
				_ = stream.WritePacketRTP(media, packet) // a reader that misses it fails the test
			}
			time.Sleep(time.Second / fixture.FPS)
		}
	})
	stop = sync.OnceFunc(func() {
		cancel()
		sending.Wait()
		stream.Close()
		server.Close()
	})
	t.Cleanup(stop)
	return server.NetListener().Addr().String(), stop
}

func TestAnRTSPStreamThatDropsIsOpenedAgain(t *testing.T) {
	address, stop := serveRTSP(t, "127.0.0.1:0", "rock")
	expectReconnection(t, "rtsp://"+address+"/live", func() {
		stop()
		serveRTSP(t, address, "paper")
	})
}
