package models

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/handplay/handplay/models/internal/onnx"
)

// A Network is a loaded ONNX graph with one input, of bytes or floats, and outputs of floats. Any
// number of goroutines may call it at once, and they share its weights. Each call runs on its
// caller's thread.
type Network struct {
	session *ort.DynamicAdvancedSession
	input   onnx.Port
	outputs []onnx.Port

	spent atomic.Int64 // nanoseconds

	mu   sync.Mutex
	idle []*Call
}

// NewNetwork loads the contents of an ONNX file.
func NewNetwork(data []byte) (*Network, error) {
	parsed, err := onnx.Parse(data)
	if err != nil {
		return nil, err
	}
	if len(parsed.Inputs) != 1 {
		return nil, fmt.Errorf("the network has %d inputs, not one", len(parsed.Inputs))
	}
	return newNetwork(data, parsed.Inputs[0], parsed.Outputs)
}

func newNetwork(data []byte, input onnx.Port, outputs []onnx.Port) (*Network, error) {
	if _, err := Runtime(); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy() //nolint:errcheck // it only frees memory
	if err := errors.Join(options.SetIntraOpNumThreads(1), options.SetInterOpNumThreads(1)); err != nil {
		return nil, err
	}
	names := make([]string, len(outputs))
	for i, output := range outputs {
		names[i] = output.Name
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(data, []string{input.Name}, names, options)
	if err != nil {
		return nil, fmt.Errorf("not a network that ONNX Runtime can load: %w", err)
	}
	return &Network{session: session, input: input, outputs: outputs}, nil
}

// InputShape returns the size of the input in each dimension.
func (n *Network) InputShape() []int { return n.input.Shape }

// Spent returns how long the network has run, in all.
func (n *Network) Spent() time.Duration { return time.Duration(n.spent.Load()) }

// Close frees the network. Every call must have ended.
func (n *Network) Close() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	var errs []error
	for _, c := range n.idle {
		errs = append(errs, c.free())
	}
	n.idle = nil
	return errors.Join(append(errs, n.session.Destroy())...)
}

// A Call is one goroutine's use of a network: fill the input, Run, read the outputs, End. Its
// buffers stay bound to the network and serve later calls.
type Call struct {
	Bytes   []byte      // the input, if that is bytes
	Floats  []float32   // the input, if that is floats
	Outputs [][]float32 // valid from Run to End

	network *Network
	binding *ort.IoBinding
	tensors []ort.Value
}

// Begin starts a call.
func (n *Network) Begin() (*Call, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if last := len(n.idle) - 1; last >= 0 {
		c := n.idle[last]
		n.idle = n.idle[:last]
		return c, nil
	}
	binding, err := n.session.CreateIoBinding()
	if err != nil {
		return nil, err
	}
	c := &Call{network: n, binding: binding}
	if n.input.Type == onnx.Uint8 {
		c.Bytes, err = bind[uint8](c, n.input, binding.BindInput)
	} else {
		c.Floats, err = bind[float32](c, n.input, binding.BindInput)
	}
	c.Outputs = make([][]float32, len(n.outputs))
	for i := 0; err == nil && i < len(n.outputs); i++ {
		c.Outputs[i], err = bind[float32](c, n.outputs[i], binding.BindOutput)
	}
	if err != nil {
		return nil, errors.Join(err, c.free())
	}
	return c, nil
}

// bind makes a tensor for a port, taking any size that the network leaves open as 1.
func bind[T uint8 | float32](c *Call, port onnx.Port, to func(string, ort.Value) error) ([]T, error) {
	shape := make(ort.Shape, len(port.Shape))
	for i, size := range port.Shape {
		shape[i] = int64(max(size, 1))
	}
	tensor, err := ort.NewEmptyTensor[T](shape)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", port.Name, err)
	}
	c.tensors = append(c.tensors, tensor)
	return tensor.GetData(), to(port.Name, tensor)
}

// Apply makes one call of a network that takes bytes. It calls fill before the run and read after it,
// and neither may keep what it is given.
func (n *Network) Apply(fill func(input []byte), read func(input []byte, outputs [][]float32)) error {
	call, err := n.Begin()
	if err != nil {
		return err
	}
	defer call.End()
	fill(call.Bytes)
	if err = call.Run(); err == nil {
		read(call.Bytes, call.Outputs)
	}
	return err
}

// Run computes the outputs from the input.
func (c *Call) Run() error {
	start := time.Now()
	err := c.network.session.RunWithBinding(c.binding)
	c.network.spent.Add(int64(time.Since(start)))
	return err
}

// End gives the call's buffers back to the network.
func (c *Call) End() {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	c.network.idle = append(c.network.idle, c)
}

func (c *Call) free() error {
	errs := []error{c.binding.Destroy()}
	for _, tensor := range c.tensors {
		errs = append(errs, tensor.Destroy())
	}
	return errors.Join(errs...)
}
