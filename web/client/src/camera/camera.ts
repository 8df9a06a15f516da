// The page's one camera: opening it, choosing it, and saying why it will not open.
import { signal } from "@preact/signals";
import { stored } from "../stored";

type Trouble = "insecure" | "missing" | "denied" | "busy" | "lost" | "unreadable";

export type CameraState =
  { is: "off" } | { is: "opening" } | { is: "on"; stream: MediaStream } | { is: "failed"; trouble: Trouble };

export const camera = signal<CameraState>({ is: "off" });
export const cameras = signal<MediaDeviceInfo[]>([]);
const chosen = stored("camera", "");

/** The camera's picture while it is on. */
export function cameraStream(): MediaStream | undefined {
  return camera.value.is === "on" ? camera.value.stream : undefined;
}

function troubleOf(error: unknown): Trouble {
  // In Firefox and Safari an OverconstrainedError is neither a DOMException nor an Error.
  const name = (error as { name?: string } | null)?.name;
  if (name === "NotAllowedError" || name === "SecurityError") return "denied";
  if (name === "NotFoundError" || name === "OverconstrainedError") return "missing";
  return "busy";
}

/** Opens a camera, by default the one used last. A failure is reported in `camera`. */
export async function openCamera(deviceId = chosen.peek()): Promise<void> {
  closeCamera();
  if (!isSecureContext || !navigator.mediaDevices) {
    camera.value = { is: "failed", trouble: "insecure" };
    return;
  }
  const attempt: CameraState = { is: "opening" };
  camera.value = attempt;
  try {
    const stream = await navigator.mediaDevices.getUserMedia({
      video: {
        width: { ideal: 640 },
        height: { ideal: 480 },
        frameRate: { ideal: 30 },
        ...(deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "user" }),
      },
    });
    if (camera.peek() !== attempt) return stop(stream);
    chosen.value = deviceId;
    camera.value = { is: "on", stream };
    stream.getVideoTracks()[0]?.addEventListener("ended", () => {
      camera.value = { is: "failed", trouble: "lost" };
    });
  } catch (error) {
    if (camera.peek() !== attempt) return;
    // The camera used last may have been unplugged since.
    if (deviceId && troubleOf(error) === "missing") return openCamera("");
    camera.value = { is: "failed", trouble: troubleOf(error) };
  }
  const devices = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  cameras.value = devices.filter((device) => device.kind === "videoinput" && device.deviceId);
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

export function closeCamera(): void {
  const state = camera.peek();
  if (state.is === "on") stop(state.stream);
  camera.value = { is: "off" };
}

/** Closes a camera whose pictures nothing can read. */
export function abandonCamera(): void {
  closeCamera();
  camera.value = { is: "failed", trouble: "unreadable" };
}
