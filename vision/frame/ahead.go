package frame

import (
	"io"
	"sync"
)

// framesAhead evens out frames that are slow to decode, such as key frames.
const framesAhead = 2

// ahead decodes a source's next frames while its reader works on the last. It drops none.
type ahead struct {
	ready chan Frame  // closed after the last, once err is set
	spare chan []byte // pixels to decode into
	err   error
	stop  func() error
}

func readAhead(source Source) Source {
	a := &ahead{ready: make(chan Frame, framesAhead), spare: make(chan []byte, framesAhead)}
	for range framesAhead {
		a.spare <- nil
	}
	closing := make(chan struct{})
	var decoding sync.WaitGroup
	decoding.Go(func() {
		defer close(a.ready)
		for {
			var f Frame
			select {
			case f.Pix = <-a.spare:
			case <-closing:
				a.err = io.ErrClosedPipe
				return
			}
			if a.err = source.Read(&f); a.err != nil {
				return
			}
			a.ready <- f
		}
	})
	a.stop = sync.OnceValue(func() error {
		close(closing)
		decoding.Wait()
		return source.Close()
	})
	return a
}

func (a *ahead) Read(into *Frame) error {
	f, ok := <-a.ready
	if !ok {
		return a.err
	}
	a.spare <- into.Pix
	*into = f
	return nil
}

func (a *ahead) Close() error { return a.stop() }
