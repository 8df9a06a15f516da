package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// List returns the files under root at any depth, in order of name, and an error for each folder
// that cannot be read. It follows links, but not in circles, and skips hidden files.
func List(root string) (files []string, problems []error) {
	var walk func(dir string, above []fs.FileInfo)
	walk = func(dir string, above []fs.FileInfo) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			problems = append(problems, PlainError(err))
		}
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if IsHidden(entry.Name()) {
				continue
			}
			if entry.Type().IsRegular() {
				files = append(files, path)
				continue
			}
			// A broken link is listed, so that whoever opens it says so.
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				files = append(files, path)
			} else if info.IsDir() && !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
				walk(path, append(above, info))
			}
		}
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, []error{PlainError(err)}
	}
	walk(root, []fs.FileInfo{info})
	return files, problems
}

// IsHidden reports whether a name is that of a file or folder which systems make for themselves.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "@eaDir"
}

// PlainError drops the name of the system call from an error about a file.
func PlainError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	return err
}
