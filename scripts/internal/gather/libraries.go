package main

import (
	"cmp"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const mac = runtime.GOOS == "darwin"

var compiler = cmp.Or(os.Getenv("CC"), "cc")

// libraries are those that a program loads from one folder, under the names that it asks for.
// Whatever is not in that folder is the system's: the C library and its kin.
type libraries struct {
	dir      string
	kept     []string
	replaced map[string][]string // each library that gets a stand-in, and those that ask for it
}

func findLibraries(dir, program string) (*libraries, error) {
	// ONNX Runtime is opened by name when it is first needed, so the program does not list it.
	onnxRuntime := "libonnxruntime.so.1"
	if mac {
		onnxRuntime = "libonnxruntime.dylib"
	}
	l := &libraries{dir: dir, kept: []string{onnxRuntime}, replaced: map[string][]string{}}
	if err := l.follow(filepath.Join(dir, onnxRuntime)); err != nil {
		return nil, err
	}
	return l, l.follow(program)
}

// follow adds all that the file at path needs.
func (l *libraries) follow(path string) error {
	names, err := needs(path)
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	for _, name := range names {
		next := filepath.Join(l.dir, name)
		if _, err := os.Stat(next); err != nil || slices.Contains(l.kept, name) {
			continue
		}
		if _, unused := standIns[stem(name)]; unused && !mac {
			l.replaced[name] = append(l.replaced[name], path)
			continue
		}
		l.kept = append(l.kept, name)
		if err := l.follow(next); err != nil {
			return err
		}
	}
	return nil
}

func (l *libraries) copyTo(dir string) error {
	for _, name := range l.kept {
		from, to := filepath.Join(l.dir, name), filepath.Join(dir, name)
		var err error
		if mac {
			err = copyFile(from, to) // a stripped library would lose its signature
		} else {
			err = copyStripped(from, to)
		}
		if err != nil {
			return err
		}
	}
	for name, users := range l.replaced {
		if err := buildStandIn(filepath.Join(l.dir, name), filepath.Join(dir, name), users); err != nil {
			return fmt.Errorf("standing in for %s: %w", name, err)
		}
	}
	return nil
}

func copyStripped(from, to string) error {
	// conda-forge's compiler has a strip, but not on PATH.
	strip, err := output(compiler, "-print-prog-name=strip")
	if err == nil {
		_, err = output(strings.TrimSpace(strip), "--strip-unneeded", "-o", to, from)
	}
	return err
}

// needs returns the names of the libraries that a program or library is linked against.
func needs(path string) ([]string, error) {
	if !mac {
		file, err := elf.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return file.ImportedLibraries()
	}
	// Package macho does not list a library that is weakly linked or exported again; otool does.
	listing, err := output("otool", "-L", path)
	var names []string
	for field := range strings.FieldsSeq(listing) {
		if name, ok := strings.CutPrefix(field, "@rpath/"); ok && name != filepath.Base(path) {
			names = append(names, name)
		}
	}
	return names, err
}

// stem is a library's name without its version: libx265 for libx265.so.199.
func stem(name string) string {
	s, _, _ := strings.Cut(name, ".so")
	return s
}
