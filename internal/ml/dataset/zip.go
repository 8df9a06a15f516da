package dataset

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/handplay/handplay/internal/userfile"
)

// A zip may unpack to maxRatio times its size, but always to smallZip and never past maxUnpacked.
// Pictures hardly compress, and JSON about twentyfold.
const (
	maxEntries  = 200_000
	maxRatio    = 100
	smallZip    = 64 << 20
	maxUnpacked = 8 << 30
)

// unpack copies a zip's files to a temporary folder, because a video can only be read from a file.
// The folder has the zip's name, which may be a label.
func (s *Set) unpack(ctx context.Context, path string) (string, error) {
	archive, err := zip.OpenReader(path)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return "", fmt.Errorf("not a whole zip file (copy it again): %w", err)
	}
	defer archive.Close()
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if err := checkLimits(archive.File, info.Size()); err != nil {
		return "", err
	}

	temporary, err := os.MkdirTemp("", "handplay-data-")
	if err != nil {
		return "", err
	}
	s.unpacked = append(s.unpacked, temporary)
	dir := filepath.Join(temporary, strings.Trim(stem(filepath.Base(path)), "."))
	for _, file := range archive.File {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		name := filepath.Clean(entryName(file))
		if !file.Mode().IsRegular() || strings.HasSuffix(entryName(file), "/") || slices.ContainsFunc(strings.Split(name, "/"), userfile.IsHidden) {
			continue // with no link unpacked, a local name stays inside dir
		}
		if err := extract(file, filepath.Join(dir, name)); err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
	}
	return dir, os.MkdirAll(dir, 0o700)
}

// checkLimits judges a zip by its index, before anything is written. The zip package holds each entry
// to the size that the index gives.
func checkLimits(files []*zip.File, size int64) error {
	if len(files) > maxEntries {
		return fmt.Errorf("has %d files, past the limit of %d (unpack it yourself)", len(files), maxEntries)
	}
	limit := uint64(min(max(size*maxRatio, smallZip), maxUnpacked))
	left := limit
	for _, file := range files {
		const encrypted = 1
		switch name := entryName(file); {
		case name != "/" && !filepath.IsLocal(name):
			return fmt.Errorf("%q would land outside the zip's own folder", file.Name)
		case file.Flags&encrypted != 0:
			return errors.New("has a password (unpack it yourself)")
		case file.UncompressedSize64 > left:
			return fmt.Errorf("unpacks to more than %d MB, the limit for a zip of its size (if you trust it, unpack it yourself)", limit>>20)
		}
		left -= file.UncompressedSize64
	}
	return nil
}

// entryName undoes what Windows does to names.
func entryName(file *zip.File) string {
	name := file.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func extract(file *zip.File, path string) error {
	from, err := file.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	to, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
