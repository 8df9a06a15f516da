package browser

import (
	"encoding/base64"
	"fmt"
)

// ControlledCamera is a Script that gives the page a camera which shows what [Page.ShowCamera] last
// gave it. A test that waits for each picture's effect does not depend on the machine's speed.
const ControlledCamera = `
window.MediaDevices && (MediaDevices.prototype.getUserMedia = async () => {
	const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
	const context = canvas.getContext("2d");
	setInterval(() => {
		const { width, height } = window.cameraPicture ?? canvas;
		if (width !== canvas.width) Object.assign(canvas, { width, height });
		window.cameraPicture ? context.drawImage(window.cameraPicture, 0, 0) : context.fillRect(0, 0, width, height);
	}, 33);
	return canvas.captureStream();
});`

// ShowCamera puts a JPEG in front of the [ControlledCamera].
func (p *Page) ShowCamera(jpeg []byte) {
	p.t.Helper()
	p.Eval(showCamera(jpeg), nil)
}

func showCamera(jpeg []byte) string {
	return Bitmap(jpeg) + `.then((picture) => { window.cameraPicture = picture })`
}

// Bitmap returns JavaScript for a promise of a decoded picture.
func Bitmap(file []byte) string {
	return fmt.Sprintf(`createImageBitmap(new Blob([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))]))`, base64.StdEncoding.EncodeToString(file))
}
