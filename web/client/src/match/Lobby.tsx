// Before the first count: the invitation, the camera check, and getting ready.

import { useEffect, useState } from "preact/hooks";
import { Sprite } from "../art/pixels";
import { camera } from "../camera/camera";
import { choices } from "../choices";
import type { GameView } from "../games/game";
import { t } from "../language";
import type { Arcade, Game } from "../net/api";
import { type Room, SPECTATOR } from "../net/protocol";
import { useAfter } from "../ui/hooks";
import { NameField } from "../ui/NameField";
import { playerName } from "../ui/words";
import { CameraCheck } from "./CameraCheck";
import { ChangeGame } from "./ChangeGame";
import { EmptySeat } from "./EmptySeat";
import { Ready } from "./Ready";
import { summaryOf } from "./Rules";
import type { Session } from "./session";

// How long a game's title sequence runs if nobody skips it.
const OPENING = 8000;

type Props = { arcade: Arcade; game: Game; gameView: GameView; room: Room; session: Session };

export function Lobby({ arcade, game, gameView, room, session }: Props) {
  const seat = session.seat.value;
  const me = room.players[seat];
  const alone = room.players.includes(null);
  const remote = room.opponent === "friend" || room.opponent === "stranger";
  const filming = camera.value.is === "on";
  const able = filming || !!game.buttons;
  const checking = filming && !alone && !room.party && !me?.ready && !choices.checked.value.includes(game.name);
  const checked = () => {
    if (checking) choices.checked.value = [...choices.checked.value, game.name];
  };

  const [skipped, setSkipped] = useState(false);
  const Opening = !alone && !checking && !skipped && !room.party && room.match === 0 ? gameView.Opening : undefined;
  const opened = useAfter(OPENING, !!Opening);
  useEffect(() => {
    if (opened) setSkipped(true);
  }, [opened]);

  // With no camera and nobody to wait for, there is nothing to get ready.
  const atOnce = !remote && !room.party && !Opening && able && !filming && camera.value.is !== "opening";
  useEffect(() => {
    if (atOnce) session.ready();
  }, [atOnce, session]);

  const nameOf = (at: number) => playerName(room.players[at]?.name, at);
  let stage = (
    <p class="summary">
      <Sprite of={gameView.icon} />
      {summaryOf(game, room.format)}
    </p>
  );
  if (room.party)
    stage = (
      <>
        <h2>{t("party.versus", { first: nameOf(0), second: nameOf(1) })}</h2>
        {stage}
      </>
    );
  else if (checking) stage = <CameraCheck session={session} lessons={gameView.lessons} onPassed={checked} />;
  else if (Opening) stage = <Opening names={{ you: nameOf(0), opponent: nameOf(1) }} />;
  else if (alone)
    stage = (
      <>
        {room.opponent === "stranger" && <p class="message">{t("lobby.left")}</p>}
        <EmptySeat arcade={arcade} room={room} />
      </>
    );

  return (
    <>
      <div class="stage">{stage}</div>
      <div class="controls">
        {room.opponent === "friend" && !room.party && me && !me.ready && (
          <NameField label={t("choose.name")} name={choices.name} arcade={arcade} onChange={() => session.rename()} />
        )}
        {(seat === SPECTATOR || me?.ready) && <p role="status">{t(me ? "wait.other" : "wait.players")}</p>}
        {me && !able && camera.value.is === "off" && <p role="status">{t("lobby.needs_camera")}</p>}
        {me && !me.ready && !alone && able && !atOnce && (
          <Ready session={session} by={checking ? undefined : gameView.readyBy} onReady={checked}>
            {t(checking || Opening ? "ready.skip" : "ready.now")}
          </Ready>
        )}
        {me && !room.party && !checking && !atOnce && <ChangeGame arcade={arcade} room={room} session={session} />}
      </div>
    </>
  );
}
