package player

import (
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/detect"
)

// Hint tells a player what to do about the reason that nothing was recognised.
func Hint(reason classify.Reason) string {
	switch reason {
	case classify.NoHand:
		return "Hold your hand up where the camera can see it."
	case classify.NoFace:
		return "Look straight at the camera."
	case classify.EyesHidden:
		return "I can't see your eyes. Uncover them and look up."
	case detect.NoFrames:
		return "No picture came from the camera. Is it still on?"
	case detect.Unsteady:
		return "Hold your move still for a moment after \"Go!\"."
	case detect.Frozen:
		return "The picture has frozen. Is the camera paused?"
	case classify.TooDark:
		return "It's too dark to see. Turn on a light."
	case classify.TooFar:
		return "Bring your hand closer to the camera."
	case classify.TooNear:
		return "Move your hand back a little."
	default:
		return "I couldn't tell which move that was. Make it big and clear."
	}
}
