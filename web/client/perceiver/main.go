//go:build js && wasm

// Perceiver is the perceive step as WebAssembly, for ../src/recognition/worker.ts. That provides the
// global "networks", and this provides the global "perceiver".
package main

import (
	"errors"
	"slices"
	"syscall/js"
	"time"
	"unsafe"

	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/perceive"
	"github.com/handplay/handplay/vision/tuning"
)

type perceiver struct {
	senses gesture.Senses
	stream *perceive.Stream
	rgba   []byte
	frame  perceive.Frame
}

func main() {
	var p perceiver
	js.Global().Set("perceiver", map[string]any{"start": js.FuncOf(p.start), "observe": js.FuncOf(p.observe)})
	select {}
}

// start takes a game's senses and the number of players, and returns the names of the networks that it will need.
func (p *perceiver) start(_ js.Value, args []js.Value) any {
	p.senses, p.stream = 0, perceive.NewStream(load, args[1].Int(), tuning.Default())
	for name, sense := range map[string]gesture.Senses{"hand": gesture.Hand, "arms": gesture.Arms, "eyes": gesture.Eyes} {
		if args[0].Get(name).Truthy() {
			p.senses |= sense
		}
	}
	var names []any
	for _, name := range perceive.NetworksFor(p.senses) {
		names = append(names, name)
	}
	return names
}

// observe takes a frame, and two functions, of which it calls one with the answer and the other with an error.
func (p *perceiver) observe(_ js.Value, args []js.Value) any {
	frame, resolve, reject := args[0], args[1], args[2]
	p.copyFrame(frame)
	budget := perceive.Live
	if frame.Get("fullRate").Truthy() {
		budget = perceive.FullRate
	}
	go func() { // a function that JavaScript has called may not wait for a promise
		if o, err := p.stream.Observe(&p.frame, p.senses, budget); err != nil {
			reject.Invoke(err.Error())
		} else {
			resolve.Invoke(answer(o))
		}
	}()
	return nil
}

func (p *perceiver) copyFrame(from js.Value) {
	f := &p.frame
	f.Width, f.Height = from.Get("width").Int(), from.Get("height").Int()
	f.Time = time.Duration(from.Get("time").Float() * float64(time.Millisecond))
	pixels := f.Width * f.Height
	p.rgba, f.Pix = resized(p.rgba, 4*pixels), resized(f.Pix, 3*pixels)
	js.CopyBytesToGo(p.rgba, from.Get("pixels"))
	for rgba, bgr := p.rgba, f.Pix; len(rgba) >= 4 && len(bgr) >= 3; rgba, bgr = rgba[4:], bgr[3:] {
		bgr[0], bgr[1], bgr[2] = rgba[2], rgba[1], rgba[0]
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// answer returns the observation for the server, and the hands for the page to draw.
func answer(o *observation.Observation) map[string]any {
	var hands []any
	for _, h := range o.Hands {
		var joints []any
		for _, p := range h.Landmarks {
			joints = append(joints, []any{p.X / float32(o.Width), p.Y / float32(o.Height)})
		}
		hands = append(hands, map[string]any{"id": h.ID, "side": string(h.Side), "landmarks": joints})
	}
	data, _ := o.AppendBinary(nil) // it cannot fail
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return map[string]any{"observation": bytes, "hands": hands}
}

// A network is one of ONNX Runtime Web's.
type network struct {
	js.Value
	shape   []int
	input   []byte
	outputs [][]float32
	done    chan js.Value
	finish  js.Func
}

func load(name string, _ bool) (perceive.Network, error) {
	n := &network{Value: js.Global().Get("networks").Call("get", name), done: make(chan js.Value, 1)}
	if n.IsUndefined() {
		return nil, errors.New("the network " + name + " is not loaded")
	}
	for shape := n.Get("shape"); len(n.shape) < shape.Length(); {
		n.shape = append(n.shape, shape.Index(len(n.shape)).Int())
	}
	n.input = make([]byte, n.Get("input").Length())
	n.finish = js.FuncOf(func(_ js.Value, args []js.Value) any {
		n.done <- args[0]
		return nil
	})
	return n, nil
}

func (n *network) InputShape() []int { return n.shape }

func (n *network) Apply(fill func([]byte), read func([]byte, [][]float32)) error {
	fill(n.input)
	js.CopyBytesToJS(n.Get("input"), n.input)
	n.Call("run").Call("then", n.finish, n.finish)
	result := <-n.done
	if !result.InstanceOf(js.Global().Get("Array")) {
		return errors.New(js.Global().Call("String", result).String())
	}
	n.outputs = resized(n.outputs, result.Length())
	for i := range n.outputs {
		bytes := result.Index(i)
		n.outputs[i] = resized(n.outputs[i], bytes.Length()/4)
		js.CopyBytesToGo(unsafe.Slice((*byte)(unsafe.Pointer(&n.outputs[i][0])), bytes.Length()), bytes)
	}
	read(n.input, n.outputs)
	return nil
}
