package frame

import (
	"cmp"
	"io"
	"sync"
)

// live drains a device as fast as it delivers, and keeps only the newest frame.
type live struct {
	closeDevice func() error
	interrupt   func() // ends a Read of the device that is waiting
	drained     sync.WaitGroup

	mu      sync.Mutex
	changed sync.Cond
	newest  Frame
	fresh   bool
	err     error
}

func newLive(device Source, interrupt func()) (Source, error) {
	l := &live{closeDevice: sync.OnceValue(device.Close), interrupt: interrupt, fresh: true}
	l.changed.L = &l.mu
	if err := device.Read(&l.newest); err != nil {
		device.Close()
		return nil, err
	}
	l.drained.Go(func() {
		var next Frame
		err := device.Read(&next)
		for err == nil && l.offer(&next) {
			err = device.Read(&next)
		}
		l.stop(err)
	})
	return l, nil
}

// offer exchanges f for the frame that was newest, and reports whether more are wanted.
func (l *live) offer(f *Frame) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err != nil {
		return false
	}
	l.newest, *f, l.fresh = *f, l.newest, true
	l.changed.Broadcast()
	return true
}

func (l *live) stop(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.err = cmp.Or(l.err, err)
	l.changed.Broadcast()
}

func (l *live) Read(into *Frame) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for !l.fresh && l.err == nil {
		l.changed.Wait()
	}
	if !l.fresh {
		return l.err
	}
	into.resize(l.newest.Width, l.newest.Height)
	copy(into.Pix, l.newest.Pix)
	into.Time, l.fresh = l.newest.Time, false
	return nil
}

func (l *live) Close() error {
	l.stop(io.EOF)
	l.interrupt()
	l.drained.Wait()
	return l.closeDevice()
}
