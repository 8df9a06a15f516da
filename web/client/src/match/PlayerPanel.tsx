// One player's corner of the screen: their picture, name, health and whatever else they hold.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Kool, type Mood } from "../art/kool";
import { type Drawing, Sprite } from "../art/pixels";
import { friend, heart, rival } from "../art/things";
import { cameraStream } from "../camera/camera";
import { Mirror, Video } from "../camera/Mirror";
import { Skeleton } from "../camera/Skeleton";
import { type GameView, usesPointer } from "../games/game";
import { t } from "../language";
import { type Player, type Room, SPECTATOR } from "../net/protocol";
import type { Side } from "../net/view";
import { playerName } from "../ui/words";
import type { Session } from "./session";

const MOST_PIPS = 5;

/** A row of `count` pictures out of `most`, or one picture and a number where they would not fit. */
export function Pips({ of, count, most, label }: { of: Drawing; count: number; most: number; label: string }) {
  const few = most <= MOST_PIPS;
  return (
    <span class="pips" role="img" aria-label={label}>
      {Array.from({ length: few ? most : 1 }, (_, i) => (
        <Sprite key={i} of={of} class={i < count ? "" : "spent"} />
      ))}
      {!few && count}
    </span>
  );
}

function Health({ left }: { left: number }) {
  const most = useRef(3);
  most.current = Math.max(most.current, left);
  return <Pips of={heart} count={left} most={most.current} label={t("panel.health", { n: left })} />;
}

function Portrait({ note, children }: { note?: string; children?: ComponentChildren }) {
  return (
    <div class="picture portrait">
      {children ?? <Sprite of={rival} />}
      {note && <p class="sign hint">{note}</p>}
    </div>
  );
}

function Remote({ session, player }: { session: Session; player: Player }) {
  const peer = session.peer.value;
  if (!player.present) return <Portrait note={t("panel.away")} />;
  if (!player.camera) return <Portrait />;
  const stream = peer?.direct.value;
  const relayed = peer?.relayed.value;
  const hands = session.theirHands.value;
  return (
    <div class="picture portrait">
      {stream && <Video stream={stream} />}
      {!stream && relayed && <img src={relayed} alt={t("video.other")} />}
      {!stream && !relayed && (hands.length ? <Skeleton hands={hands} alone /> : <Sprite of={rival} />)}
      {session.veiled.value && <p class="veil">{t("video.veil")}</p>}
    </div>
  );
}

const moods = { win: "sad", loss: "happy", tie: "watching" } as const;

function moodOf(session: Session, gameView: GameView): Mood {
  const view = session.view.value;
  const reveal = session.reveal.value?.round;
  if (!view) return "cool";
  if (view.result && !reveal) return moods[view.result];
  return gameView.mood?.(view, reveal) ?? (reveal ? moods[reveal.result] : "cool");
}

export function PlayerPanel({
  side,
  gameView,
  room,
  session,
}: {
  side: Side;
  gameView: GameView;
  room: Room;
  session: Session;
}) {
  const mine = session.seat.value;
  const seat = side === "you" ? Math.max(mine, 0) : 1 - Math.max(mine, 0);
  const player = room.players[seat];
  const view = session.view.value;
  const stream = cameraStream();
  const name = playerName(view?.names[side] || player?.name, seat);
  const hurt = session.reveal.value?.round.result === (side === "you" ? "loss" : "win");

  let picture = <Portrait>{<Sprite of={side === "you" ? friend : rival} />}</Portrait>;
  if (!player) picture = <Portrait note={t("panel.empty")}>{<Sprite of={hand("none")} class="spent" />}</Portrait>;
  else if (seat === mine && stream)
    picture = <Mirror stream={stream} reading={session.camera.reading} pointer={usesPointer(gameView)} />;
  else if (player.ai) picture = <Portrait>{<Kool mood={moodOf(session, gameView)} />}</Portrait>;
  else if (seat !== mine && mine !== SPECTATOR && room.opponent !== "local")
    picture = <Remote session={session} player={player} />;

  return (
    <section class={`corner ${side} ${hurt ? "hurt" : ""}`} aria-label={t(side === "you" ? "panel.near" : "panel.far")}>
      {!(stream && room.opponent === "local") && picture}
      <p class="name">{name}</p>
      <div class="holdings">
        {view?.health && <Health left={view.health[side]} />}
        {view && gameView.Inventory && <gameView.Inventory view={view} side={side} room={room} />}
        {player?.ready && !player.ai && room.phase !== "playing" && <span class="win">{t("ready.now")}</span>}
      </div>
    </section>
  );
}
