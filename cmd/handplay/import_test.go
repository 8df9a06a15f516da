package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/models"
)

func TestImportWritesBesideItsSourceAndNeverOverwritesUnasked(t *testing.T) {
	original, err := os.ReadFile(filepath.Join(os.Getenv("HANDPLAY_TEST_TFLITE"), "hand_landmark_full.tflite"))
	if err != nil {
		t.Fatal(err)
	}
	dir := folderOf(t, map[string][]byte{"hand.tflite": original, "short.tflite": original[:len(original)/2]})

	out, _ := invoke(t, exitDone, "models", "import", filepath.Join(dir, "hand.tflite"))
	converted, err := os.ReadFile(strings.TrimSpace(out))
	if err != nil {
		t.Fatal(err)
	}
	network, err := models.NewNetwork(converted)
	if err != nil {
		t.Fatal(err)
	}
	network.Close()

	for name, want := range map[string]string{"hand.tflite": "hand.onnx exists", "short.tflite": "short.tflite: the TFLite model is damaged"} {
		if _, errs := invoke(t, exitFailed, "models", "import", filepath.Join(dir, name)); !strings.Contains(errs, want) {
			t.Errorf("%s: said %q, want %q", name, errs, want)
		}
	}
}
