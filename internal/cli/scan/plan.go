package scan

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision/frame"
)

// A Job is one file or stream to read.
type Job struct {
	Path string
	// Open is set for a stream, whose Path is then only its name.
	Open func(context.Context) (frame.Source, error)
	Copy string // where to write it with the readings drawn on, if anywhere

	within string // its path from the folder that was named
	err    error  // why there is nothing to read
}

// Stream returns the job for a stream.
func Stream(name string, open func(context.Context) (frame.Source, error)) Job {
	return Job{Path: name, Open: open, within: "stream.mp4"}
}

// Plan lists the files named, and the pictures and videos in the folders named. A path that gives
// none becomes a job that fails in its turn.
func Plan(paths []string) []Job {
	var jobs []Job
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			jobs = append(jobs, Job{Path: path, within: filepath.Base(path)})
			continue
		}
		before := len(jobs)
		files, problems := userfile.List(path)
		for _, err := range problems {
			jobs = append(jobs, Job{Path: path, err: err})
		}
		for _, file := range files {
			if within, err := filepath.Rel(path, file); err == nil && isMedia(file) {
				jobs = append(jobs, Job{Path: file, within: within})
			}
		}
		if len(jobs) == before {
			jobs = append(jobs, Job{Path: path, err: fmt.Errorf("%s: no pictures or videos in this folder", path)})
		}
	}
	return jobs
}

func isMedia(path string) bool { return frame.IsPicture(path) || frame.IsVideo(path) }

// PlanCopies gives each job a place for its annotated copy. Out is that file, if there is one job
// and out has the name of a picture or a video, and otherwise a folder. No input is ever replaced.
func PlanCopies(jobs []Job, out string) error {
	if info, err := os.Stat(out); isMedia(out) && (err != nil || !info.IsDir()) {
		if len(jobs) > 1 {
			return fmt.Errorf("%s is one file and there are %d to annotate: name a folder", out, len(jobs))
		}
		jobs[0].Copy = out
	} else {
		taken := make(map[string]bool)
		for i, job := range jobs {
			jobs[i].Copy = unused(filepath.Join(out, copyName(job.within)), taken)
		}
	}
	inputs := make(map[string]bool)
	for _, job := range jobs {
		inputs[resolved(job.Path)] = true
	}
	for _, job := range jobs {
		if job.err == nil && inputs[resolved(job.Copy)] {
			return fmt.Errorf("%s is among the files to read, and would be overwritten: write the copies elsewhere", job.Copy)
		}
	}
	return nil
}

// copyName keeps a file's name if its kind can be written.
func copyName(name string) string {
	switch ext := filepath.Ext(name); strings.ToLower(ext) {
	case ".jpg", ".jpeg", ".png", ".mp4", ".mov", ".mkv", ".avi":
		return name
	default:
		if frame.IsVideo(name) {
			return strings.TrimSuffix(name, ext) + ".mp4"
		}
		return strings.TrimSuffix(name, ext) + ".jpg"
	}
}

func unused(path string, taken map[string]bool) string {
	ext := filepath.Ext(path)
	for n, stem := 2, strings.TrimSuffix(path, ext); taken[strings.ToLower(path)]; n++ {
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	taken[strings.ToLower(path)] = true
	return path
}

// resolved returns one spelling of a path for all that reach the same file by way of links.
func resolved(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}
