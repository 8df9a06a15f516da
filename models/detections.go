package models

import (
	"fmt"
	"slices"
)

const (
	boxSize       = 4 // numbers that place a box
	detectionSize = 6 // a box, its score and its class
)

// classRows reports whether a detector's output has YOLOv8's layout, [1, 4+classes, boxes]. The
// other layout is [1, boxes, 6], of detectors that choose among their own boxes.
func classRows(shape []int) bool { return shape[2] != detectionSize }

func checkDetections(shape []int, labels int) error {
	switch {
	case len(shape) != 3 || shape[0] != 1 || slices.Min(shape) < 1:
		return fmt.Errorf("the detector's output has the shape %v, not [1, 4+classes, boxes] or [1, boxes, 6]", shape)
	case classRows(shape) && shape[1] != boxSize+labels:
		return fmt.Errorf("the detector's output has the shape %v, and for %d labels it must be [1, %d, boxes] or [1, boxes, 6]",
			shape, labels, boxSize+labels)
	}
	return nil
}

// bestDetections returns the score of each label's best box.
func bestDetections(output []float32, shape []int, labels int) []float32 {
	scores := make([]float32, labels)
	if classRows(shape) {
		boxes := shape[2]
		for class := range scores {
			scores[class] = slices.Max(output[(boxSize+class)*boxes:][:boxes])
		}
		return scores
	}
	for row := range slices.Chunk(output, detectionSize) {
		if score, class := row[boxSize], int(row[boxSize+1]); class >= 0 && class < labels {
			scores[class] = max(scores[class], score)
		}
	}
	return scores
}
