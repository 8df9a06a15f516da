package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A component is someone else's work that ships with handplay.
type component struct {
	name, version string
	licence       string            // an SPDX expression, where the source gives one
	texts         map[string]string // the paths of its licence files, by their names in the package
}

// condaPackage is what an environment records of a package.
type condaPackage struct {
	Name, Version, Build string
	Licence              string   `json:"license"`
	Files                []string // relative to the environment
	Unpacked             string   `json:"extracted_package_dir"`
}

// textsFrom names the package that holds the licences of one that has none of its own.
var textsFrom = map[string]string{"libfreetype6": "freetype"}

// condaComponents returns the packages to which the libraries belong.
func condaComponents(environment string, libraries []string) ([]component, error) {
	records, err := filepath.Glob(filepath.Join(environment, "conda-meta", "*.json"))
	if err != nil {
		return nil, err
	}
	// A name may be a link from one package to a file of another.
	var files []string
	for _, name := range libraries {
		path, err := filepath.EvalSymlinks(filepath.Join(environment, "lib", name))
		if err != nil {
			return nil, err
		}
		files = append(files, "lib/"+filepath.Base(path))
	}

	packages := map[string]condaPackage{}
	var shipped []condaPackage
	for _, record := range records {
		data, err := os.ReadFile(record)
		if err != nil {
			return nil, err
		}
		var p condaPackage
		if err := json.Unmarshal(data, &p); err != nil {
			return nil, fmt.Errorf("%s: %w", record, err)
		}
		packages[p.Name] = p
		if slices.ContainsFunc(p.Files, func(file string) bool { return slices.Contains(files, file) }) {
			shipped = append(shipped, p)
		}
	}

	var components []component
	for _, p := range shipped {
		holder := p
		if other, ok := textsFrom[p.Name]; ok {
			holder = packages[other]
		}
		texts := holder.texts(environment)
		if len(texts) == 0 {
			return nil, fmt.Errorf("the licence of %s is gone from the package cache: delete %s and run this again", p.Name, environment)
		}
		components = append(components, component{p.Name, p.Version + " " + p.Build, p.Licence, texts})
	}
	return components, nil
}

// texts finds a package's licence files. Most stay behind in the package cache; GCC installs its own.
func (p condaPackage) texts(environment string) map[string]string {
	texts := map[string]string{}
	dir := filepath.Join(p.Unpacked, "info", "licenses")
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			texts[name] = filepath.Join(dir, name)
		}
		return nil // finding none is the caller's error
	})
	for _, file := range p.Files {
		if strings.HasPrefix(file, "share/licenses/") {
			texts[filepath.Base(file)] = filepath.Join(environment, file)
		}
	}
	return texts
}

var licenceName = regexp.MustCompile(`(?i)^(sqlite-)?(licen[cs]e|copying|notice|patents)`)

// goComponents returns the modules that are compiled into the command.
func goComponents() ([]component, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listing, err := output("go", "list", "-deps", "-f", format, "./cmd/handplay")
	if err != nil {
		return nil, err
	}
	var components []component
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listing))) {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		if len(fields) < 3 {
			continue
		}
		module, dir := component{name: fields[0], version: fields[1], texts: map[string]string{}}, fields[2]
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && licenceName.MatchString(name) {
				module.texts[name] = filepath.Join(dir, name)
			}
		}
		if len(module.texts) == 0 {
			return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped", module.name)
		}
		components = append(components, module)
	}
	return components, nil
}

// writeLicences gives each component a folder, and lists them all in index.txt.
func writeLicences(dir string, components []component) error {
	var index strings.Builder
	for _, c := range components {
		fmt.Fprintln(&index, strings.TrimSpace(fmt.Sprintf("%-40s %-36s %s", c.name, c.version, c.licence)))
		for name, path := range c.texts {
			if err := copyFile(path, filepath.Join(dir, c.name, name)); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(dir, "index.txt"), []byte(index.String()), 0o644)
}
