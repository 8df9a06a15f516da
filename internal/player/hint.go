package player

import (
	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/detect"
)

// Hint tells a player what to do about the reason that nothing was recognised.
func Hint(reason classify.Reason) gameplay.Text {
	switch reason {
	case classify.NoHand:
		return gameplay.Say("hint.no_hand", "Hold your hand up where the camera can see it.")
	case classify.NoFace:
		return gameplay.Say("hint.no_face", "Look straight at the camera.")
	case classify.EyesHidden:
		return gameplay.Say("hint.eyes_hidden", "I can't see your eyes. Uncover them and look up.")
	case detect.NoFrames:
		return gameplay.Say("hint.no_frames", "No picture came from the camera. Is it still on?")
	case detect.Unsteady:
		return gameplay.Say("hint.unsteady", "Hold your move still for a moment after \"Go!\".")
	case detect.Frozen:
		return gameplay.Say("hint.frozen", "The picture has frozen. Is the camera paused?")
	case classify.TooDark:
		return gameplay.Say("hint.too_dark", "It's too dark to see. Turn on a light.")
	case classify.TooFar:
		return gameplay.Say("hint.too_far", "Bring your hand closer to the camera.")
	case classify.TooNear:
		return gameplay.Say("hint.too_near", "Move your hand back a little.")
	default:
		return gameplay.Say("hint.unsure", "I couldn't tell which move that was. Make it big and clear.")
	}
}
