// The lines above and below a match: video, watching, a lost connection, and where the pictures go.
import { cameraStream } from "../camera/camera";
import { t } from "../language";
import type { Room } from "../net/protocol";
import { useAfter } from "../ui/hooks";
import { perceiver } from "./camera";
import type { Session } from "./session";

// A connection that is back within this many milliseconds is not reported.
const OFFLINE_DELAY = 700;

type Props = { session: Session; room: Room };

export function VideoConsent({ session, room }: Props) {
  const seat = session.seat.value;
  const [mine, theirs] = [room.players[seat]?.video, room.players[1 - seat]?.video];
  const state = mine ? (theirs ? "on" : "asked") : theirs ? "offered" : "off";
  return (
    <div class="notice calm">
      <p role="status">{t(`video.${state}`)}</p>
      <button type="button" class="small" onClick={() => session.socket.send({ type: "video", on: !mine })}>
        {t(mine ? "video.stop" : "video.allow")}
      </button>
    </div>
  );
}

export function Watching({ session, room }: Props) {
  if (!room.players.includes(null)) return <p class="notice calm">{t("watch.full")}</p>;
  return (
    <div class="notice calm">
      <p role="status">{t("watch.free")}</p>
      <button type="button" class="small" onClick={() => session.takeSeat()}>
        {t("watch.take")}
      </button>
    </div>
  );
}

export function Toast({ session }: { session: Session }) {
  const offline = useAfter(OFFLINE_DELAY, !session.socket.online.value);
  if (!offline && !session.notice.value) return null;
  return (
    <p class="notice toast" role="alert">
      {offline ? t("wait.offline") : session.notice}
    </p>
  );
}

/** Says whether the camera's pictures leave this device, and how far the networks have loaded. */
export function Privacy({ session, loads }: { session: Session; loads: boolean }) {
  if (!cameraStream()) return <p />;
  const toServer = session.camera.where.value === "server";
  const going = session.peer.value ? (toServer ? "both" : "video") : toServer ? "server" : "browser";
  const loading = loads && perceiver.state.value === "loading";
  return (
    <p class="privacy">
      {t(`privacy.${going}`)} {loading && t("privacy.loading", { share: perceiver.progress.value })}
    </p>
  );
}
