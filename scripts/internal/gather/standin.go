package main

import (
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A behaviour is what the functions of a stand-in do.
type behaviour int

const (
	// decline returns zero, which the caller takes for "not available".
	decline behaviour = iota + 1
	// stop ends the program and says why, since zero would pass for an answer.
	stop
)

// standIns lists the libraries that conda-forge's OpenCV and FFmpeg are linked against but that
// handplay has no use for. With what they need in turn they would more than double the package.
// The loader insists on finding each, so it gets a few kilobytes that define the same names.
// No decoder that a picture or a video can reach is among them.
var standIns = map[string]behaviour{
	"libavdevice": decline, // FFmpeg's own capture; cameras go through V4L2
	"libxml2":     decline, // streaming playlists
	"libx265":     decline, // encoders; handplay writes H.264, MJPEG, JPEG and PNG

	"libSvtAv1Enc": stop,
	"librav1e":     stop,
	"libmp3lame":   stop,
	"libvorbisenc": stop,

	"libcblas":  stop, // OpenCV's linear algebra
	"liblapack": stop,

	"librsvg-2":      stop, // drawing SVG, which package frame refuses
	"libcairo":       stop,
	"libglib-2.0":    stop,
	"libgobject-2.0": stop,

	"libopenvino_c": stop, // FFmpeg's filters for neural networks, GPUs and text
	"libplacebo":    stop,
	"libass":        stop,
	"libharfbuzz":   stop,
	"libfontconfig": stop,
	"libfreetype":   stop,

	"libssl":     stop, // FFmpeg opens only files
	"libX11":     stop, // and decodes them on the processor
	"libva-x11":  stop,
	"libshaderc": stop,
}

// buildStandIn compiles a library that defines what users take from the original.
func buildStandIn(original, path string, users []string) error {
	symbols, err := importedSymbols(original, users)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "handplay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	name := filepath.Base(path)
	source, script := filepath.Join(dir, "standin.c"), filepath.Join(dir, "versions")
	args := []string{"-shared", "-fPIC", "-Os", "-s", "-w", "-Wl,-soname," + name, "-o", path, source}
	versions := versionScript(symbols)
	if versions != "" {
		args = append(args, "-Wl,--version-script,"+script)
	}
	if err := errors.Join(
		os.WriteFile(source, []byte(standInSource(name, symbols)), 0o644),
		os.WriteFile(script, []byte(versions), 0o644),
	); err != nil {
		return err
	}
	_, err = output(compiler, args...)
	return err
}

// importedSymbols returns the symbols that a library defines and its users import, in order of name.
func importedSymbols(library string, users []string) ([]elf.Symbol, error) {
	type key struct{ name, version string }
	imported := map[key]bool{}
	for _, user := range users {
		symbols, err := dynamicSymbols(user)
		if err != nil {
			return nil, err
		}
		for _, s := range symbols {
			if s.Section == elf.SHN_UNDEF {
				imported[key{s.Name, s.Version}] = true
			}
		}
	}
	symbols, err := dynamicSymbols(library)
	symbols = slices.DeleteFunc(symbols, func(s elf.Symbol) bool {
		return s.Section == elf.SHN_UNDEF || !imported[key{s.Name, s.Version}]
	})
	slices.SortFunc(symbols, func(a, b elf.Symbol) int { return cmp.Compare(a.Name, b.Name) })
	return symbols, err
}

func dynamicSymbols(path string) ([]elf.Symbol, error) {
	file, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.DynamicSymbols()
}

func standInSource(library string, symbols []elf.Symbol) string {
	var c strings.Builder
	c.WriteString("#include <stdio.h>\n#include <stdlib.h>\n")
	for _, s := range symbols {
		switch {
		case elf.ST_TYPE(s.Info) == elf.STT_OBJECT:
			fmt.Fprintf(&c, "char %s[%d] __attribute__((aligned));\n", s.Name, s.Size)
		case standIns[stem(library)] == decline:
			fmt.Fprintf(&c, "long %s(void) { return 0; }\n", s.Name)
		default:
			message := fmt.Sprintf("handplay: this package leaves out %s, yet %s was called: use scripts/run, and please report it\n", library, s.Name)
			fmt.Fprintf(&c, "void %s(void) { fputs(%q, stderr); _Exit(1); }\n", s.Name, message)
		}
	}
	return c.String()
}

// versionScript gives each symbol the version that its users expect.
func versionScript(symbols []elf.Symbol) string {
	byVersion := map[string]string{}
	for _, s := range symbols {
		if s.Version != "" {
			byVersion[s.Version] += s.Name + "; "
		}
	}
	var script strings.Builder
	for _, version := range slices.Sorted(maps.Keys(byVersion)) {
		fmt.Fprintf(&script, "%s { %s};\n", version, byVersion[version])
	}
	return script.String()
}
