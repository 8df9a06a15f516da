package player

import "github.com/handplay/handplay/vision"

const (
	noFramesHint = "No picture came from the camera. Is it still on?"
	unsteadyHint = "Hold your move still for a moment after \"Go!\"."
)

// Hint tells a player what to do about the reason that nothing was recognised.
func Hint(reason vision.Reason) string {
	switch reason {
	case vision.NoHand:
		return "Hold your hand up where the camera can see it."
	case vision.NoFace:
		return "Look straight at the camera."
	case vision.EyesHidden:
		return "I can't see your eyes. Uncover them and look up."
	case Frozen:
		return "The picture has frozen. Is the camera paused?"
	case vision.TooDark:
		return "It's too dark to see. Turn on a light."
	case vision.TooFar:
		return "Bring your hand closer to the camera."
	case vision.TooNear:
		return "Move your hand back a little."
	default:
		return "I couldn't tell which move that was. Make it big and clear."
	}
}
