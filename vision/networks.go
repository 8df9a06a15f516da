package vision

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/handplay/handplay/models"
)

const mendNetworks = "scripts/run makes the networks, and HANDPLAY_NETWORKS names their folder"

// networks is a folder of pretrained networks, and those that have been loaded from it.
type networks struct {
	dir string

	mu     sync.Mutex
	loaded map[string]*models.Network
}

func findNetworks(dir string) (*networks, error) {
	if dir = cmp.Or(dir, os.Getenv("HANDPLAY_NETWORKS")); dir == "" {
		program, err := os.Executable()
		if err == nil {
			program, err = filepath.EvalSymlinks(program)
		}
		if err != nil {
			return nil, fmt.Errorf("finding the networks: %w (%s)", err, mendNetworks)
		}
		dir = filepath.Join(filepath.Dir(program), "..", "share", "handplay", "networks")
	}
	if _, err := os.Stat(filepath.Join(dir, "palm.onnx")); err != nil {
		return nil, fmt.Errorf("%s: the networks are not there (%s)", dir, mendNetworks)
	}
	return &networks{dir: dir, loaded: map[string]*models.Network{}}, nil
}

func (n *networks) load(name string) (*models.Network, error) {
	path := filepath.Join(n.dir, name+".onnx")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w (%s)", err, mendNetworks)
	}
	network, err := models.NewNetwork(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w (delete it: %s)", path, err, mendNetworks)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.loaded[name] = network
	return network, nil
}

// Fingerprint is the same for two recognisers only if they find the same landmarks: it covers the
// networks' files, and whether eight-bit arithmetic is used.
func (r *Recognizer) Fingerprint() (string, error) {
	files, err := os.ReadDir(r.networks.dir)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	fmt.Fprint(hash, r.referee != nil)
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".onnx" {
			data, err := os.ReadFile(filepath.Join(r.networks.dir, file.Name()))
			if err != nil {
				return "", err
			}
			hash.Write(data)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}

// Spent returns how long each pretrained network has run, by the name of its file.
func (r *Recognizer) Spent() map[string]time.Duration {
	r.networks.mu.Lock()
	defer r.networks.mu.Unlock()
	spent := map[string]time.Duration{}
	for name, network := range r.networks.loaded {
		spent[name] = network.Spent()
	}
	return spent
}

func (n *networks) close() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	var errs []error
	for _, network := range n.loaded {
		errs = append(errs, network.Close())
	}
	clear(n.loaded)
	return errors.Join(errs...)
}

// fastInBytes reports whether the processor has vector instructions that multiply and add bytes.
func fastInBytes() bool {
	return cpu.X86.HasAVX2 || cpu.ARM64.HasASIMDDP
}
