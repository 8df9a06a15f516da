package label

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var numberedLine = regexp.MustCompile(`^(\d+)[\s\p{Zs}:,;.]+(\S.*)$`)

// ParseList reads one label a line. If every line starts with its place, counted from 0 as
// Teachable Machine does or from 1, those numbers give the order and are no part of the labels.
func ParseList(text string) ([]string, error) {
	var labels, byPlace []string
	var places []int
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		whole, err := Normalize(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		labels = append(labels, whole)
		if match := numberedLine.FindStringSubmatch(line); match != nil {
			place, placeErr := strconv.Atoi(match[1])
			if name, err := Normalize(match[2]); placeErr == nil && err == nil {
				places, byPlace = append(places, place), append(byPlace, name)
			}
		}
	}
	switch {
	case len(labels) == 0:
		return nil, errors.New("there are no labels: write one a line")
	case len(places) < len(labels):
		return labels, nil
	}
	clear(labels)
	first := min(slices.Min(places), 1)
	for i, place := range places {
		if place -= first; place >= len(labels) || labels[place] != "" {
			return nil, fmt.Errorf("%s has the number %d: number the %d labels from 0, once each", byPlace[i], places[i], len(labels))
		}
		labels[place] = byPlace[i]
	}
	return labels, nil
}
