// The player's own picture, with what the server reads in it.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import type { Reading } from "../net/protocol";
import { labelName } from "../ui/words";
import { camera, cameras, closeCamera, openCamera, troubles } from "./camera";
import { Skeleton } from "./Skeleton";

const hints: Record<string, string> = {
  no_hand: "Show your hand",
  no_face: "Show your face",
  eyes_hidden: "Show your eyes",
  frozen: "The picture has frozen",
  too_dark: "Too dark! Turn on a light",
  too_far: "Come closer",
  too_near: "Move back a bit",
  unsure: "Hold it still",
};

/** What a player can do about the reason for which nothing was read. */
export function hint(reason = ""): string {
  return hints[reason.replace(" ", "_")] ?? "Hold it still";
}

export function Video({ stream, onShape }: { stream: MediaStream; onShape?: (aspect: number) => void }) {
  const element = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    const video = element.current;
    if (!video) return;
    video.srcObject = stream;
    video.onresize = () => video.videoHeight && onShape?.(video.videoWidth / video.videoHeight);
  }, [stream, onShape]);
  return <video ref={element} autoplay muted playsInline disablePictureInPicture />;
}

type Props = {
  stream: MediaStream;
  reading: ReadonlySignal<Reading | undefined>;
  /** Whether a pointing finger means something here. */
  pointer?: boolean;
};

export function Mirror({ stream, reading, pointer }: Props) {
  const aspect = useSignal(4 / 3);
  const reshape = useRef((value: number) => {
    aspect.value = value;
  });
  const now = reading.value;
  const label = (pointer && now?.pointing && "point") || now?.gesture || now?.label || "none";
  const known = label !== "none";
  return (
    <div class="picture">
      <div class="mirrored">
        <Video stream={stream} onShape={reshape.current} />
        <Skeleton hands={now?.hands ?? []} aspect={aspect.value} />
      </div>
      {now && (
        <p class={known ? "sign" : "sign hint"}>
          {known && <Sprite of={hand(label)} />}
          {known ? labelName(label) : hint(now.reason)}
        </p>
      )}
    </div>
  );
}

/** Says why the camera is not on, when it was wanted. */
export function CameraTrouble({ buttons, need = "This game needs a camera." }: { buttons: boolean; need?: string }) {
  if (camera.value.is !== "failed") return null;
  const { trouble } = camera.value;
  return (
    <div class="notice" role="alert">
      <p>
        <strong>{troubles[trouble].title}.</strong> {troubles[trouble].advice}{" "}
        {buttons ? "The buttons work without it." : need}
      </p>
      {trouble !== "insecure" && (
        <button type="button" class="small" onClick={() => openCamera()}>
          Try again
        </button>
      )}
      {buttons && (
        <button type="button" class="small" onClick={closeCamera}>
          OK
        </button>
      )}
    </div>
  );
}

/** Offers the other cameras, if there are any. */
export function CameraChoice() {
  if (cameras.value.length < 2 || camera.value.is === "off") return null;
  const current = camera.value.is === "on" ? camera.value.stream.getVideoTracks()[0]?.getSettings().deviceId : "";
  return (
    <select aria-label="Which camera" value={current} onChange={(event) => openCamera(event.currentTarget.value)}>
      {cameras.value.map(({ deviceId, label }, i) => (
        <option key={deviceId} value={deviceId}>
          {label || `Camera ${i + 1}`}
        </option>
      ))}
    </select>
  );
}
