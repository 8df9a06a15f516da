// The player's own picture, with what is read in it.

import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { lookUp, t } from "../language";
import type { PlayerReading, Reading } from "../net/protocol";
import { labelName } from "../ui/words";
import { camera, cameras, closeCamera, openCamera } from "./camera";
import { Skeleton } from "./Skeleton";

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
  const players = now?.players?.slice().reverse() ?? (now ? [now] : []);
  return (
    <div class="picture" style={now?.players && { "--aspect": aspect.value }}>
      <div class="mirrored">
        <Video stream={stream} onShape={reshape.current} />
        <Skeleton hands={now?.hands ?? []} aspect={aspect.value} />
      </div>
      <div class="signs">
        {players.map((player, i) => (
          <Sign key={i} player={player} pointer={pointer} />
        ))}
      </div>
    </div>
  );
}

/** Says what a player shows, or what they can do to be read. */
function Sign({ player, pointer }: { player: PlayerReading; pointer: boolean | undefined }) {
  const label = (pointer && player.pointing && "point") || player.gesture || player.label;
  if (label === "none") return <p class="sign hint">{lookUp(`sign.${player.reason}`) ?? t("sign.unsure")}</p>;
  return (
    <p class="sign">
      <Sprite of={hand(label)} />
      {labelName(label)}
    </p>
  );
}

/** Says why the camera is not on, when it was wanted. */
export function CameraTrouble({ buttons, need = t("camera.needed") }: { buttons: boolean; need?: string }) {
  if (camera.value.is !== "failed") return null;
  const { trouble } = camera.value;
  return (
    <div class="notice" role="alert">
      <p>
        <strong>{t(`camera.${trouble}`)}.</strong> {t(`camera.${trouble}.advice`)}{" "}
        {buttons ? t("camera.buttons_work") : need}
      </p>
      {trouble !== "insecure" && (
        <button type="button" class="small" onClick={() => openCamera()}>
          {t("button.try_again")}
        </button>
      )}
      {buttons && (
        <button type="button" class="small" onClick={closeCamera}>
          {t("button.ok")}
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
    <select aria-label={t("camera.which")} value={current} onChange={(event) => openCamera(event.currentTarget.value)}>
      {cameras.value.map(({ deviceId, label }, i) => (
        <option key={deviceId} value={deviceId}>
          {label || t("camera.numbered", { n: i + 1 })}
        </option>
      ))}
    </select>
  );
}
