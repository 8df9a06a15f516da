package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/models"
)

func newModelsImport() *cobra.Command {
	return &cobra.Command{
		Use:   "import SOURCE [OUT]",
		Short: "Convert a TFLite network to ONNX",
		Long: `Convert a floating-point TFLite file to ONNX. OUT is by default beside it.

If SOURCE is a folder that holds the files of MediaPipe's npm packages, convert the
networks that recognition needs into the folder OUT. Set-up does this for you.`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := convert(args[0], args[1:])
			if err != nil {
				return err
			}
			for _, path := range slices.Sorted(maps.Keys(files)) {
				if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
					return err
				}
				if err := renameio.WriteFile(path, files[path], 0o644); err != nil {
					return err
				}
				fmt.Fprintln(cmd.OutOrStdout(), escape.Text(path))
			}
			return nil
		},
	}
}

// convert returns the files to write, by path.
func convert(source string, out []string) (map[string][]byte, error) {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		if len(out) == 0 {
			return nil, usagef("%s is a folder, so name a folder for the converted networks too", source)
		}
		networks, err := models.ImportPretrained(os.DirFS(source))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		files := map[string][]byte{}
		for name, data := range networks {
			files[filepath.Join(out[0], name)] = data
		}
		return files, nil
	}

	if err := modelstore.CheckFormat(source); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	if data, err = models.ConvertTFLite(data); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	path := strings.TrimSuffix(source, filepath.Ext(source)) + ".onnx"
	if len(out) > 0 {
		path = out[0]
	} else if _, err := os.Lstat(path); err == nil {
		return nil, fmt.Errorf("%s exists: name it as OUT to replace it", path)
	}
	if filepath.Clean(path) == filepath.Clean(source) {
		return nil, usagef("%s would be written over itself", source)
	}
	return map[string][]byte{path: data}, nil
}
