// Package folder lists the files that a person would say are in a folder.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files returns the files under root at any depth, in order of name, and an error for each folder
// that cannot be read. It follows links, but not in circles, and passes over hidden files.
func Files(root string) (files []string, problems []error) {
	var walk func(dir string, above []fs.FileInfo)
	walk = func(dir string, above []fs.FileInfo) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			problems = append(problems, Plain(err))
		}
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if Hidden(entry.Name()) {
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
		return nil, []error{Plain(err)}
	}
	walk(root, []fs.FileInfo{info})
	return files, problems
}

// Hidden reports whether a name is that of a file or folder which systems make for themselves.
func Hidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "@eaDir"
}

// Plain drops the name of the system call from an error about a file.
func Plain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	return err
}
