// Gather copies the libraries that a program needs out of a conda environment, as small as they can
// be made, and collects their licences and those of the program's Go modules. It is a step of
// scripts/package and scripts/install, and runs at the top of the repository.
//
// Usage:
//
//	gather ENVIRONMENT PROGRAM LIBRARY-FOLDER LICENCE-FOLDER
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("handplay: ")
	if len(os.Args) != 5 {
		log.Fatal("usage: gather ENVIRONMENT PROGRAM LIBRARY-FOLDER LICENCE-FOLDER")
	}
	if err := gather(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func gather(environment, program, libraryDir, licenceDir string) error {
	libs, err := findLibraries(filepath.Join(environment, "lib"), program)
	if err != nil {
		return err
	}
	if err := libs.copyTo(libraryDir); err != nil {
		return err
	}
	packages, err := condaComponents(environment, libs.kept)
	if err != nil {
		return err
	}
	modules, err := goComponents()
	if err != nil {
		return err
	}
	return writeLicences(licenceDir, append(packages, modules...))
}

// output runs a program and returns what it prints.
func output(name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", name, err, &stderr)
	}
	return string(out), nil
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}
