import { useEffect, useState } from "preact/hooks";
import { Kool } from "../art/kool";
import { Sprite } from "../art/pixels";
import { friend, trophy } from "../art/things";
import type { GameView } from "../games/game";
import { t } from "../language";
import type { Arcade } from "../net/api";
import { type Room, SPECTATOR } from "../net/protocol";
import type { Result, View } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { playerName, wordsOf } from "../ui/words";
import { speak } from "../voice";
import { ChangeGame } from "./ChangeGame";
import { EmptySeat } from "./EmptySeat";
import { Ready } from "./Ready";
import { LateName, NextPlayer, Place } from "./Record";
import { winnerName } from "./RoundMessage";
import type { Session } from "./session";

const CONFETTI = 24;
const sounds = { win: "win", loss: "lose", tie: "tie" } as const;

type Props = { arcade: Arcade; view: View; result: Result; gameView: GameView; room: Room; session: Session };

function Points({ name, points = 0 }: { name: string; points: number | undefined }) {
  return (
    <p class="points">
      {playerName(name)}: {t("ending.points", { n: points })}
    </p>
  );
}

export function Ending({ arcade, view, result, gameView, room, session }: Props) {
  const byName = room.opponent === "local" || view.seat === SPECTATOR;
  // Whoever wins at a shared screen, the cheer is for somebody in front of it.
  const feeling = byName && result === "loss" ? "win" : result;
  const winner = winnerName(result, view, byName);
  const headline = result === "tie" ? t("match.draw") : winner ? t("match.won", { name: winner }) : t("ending.you_win");
  const [inviting, setInviting] = useState(false);
  const me = room.players[view.seat];
  const other = room.players[1 - view.seat];
  const habit = wordsOf(view.habit_text, view.habit);
  const scored = !byName && !room.party && view.ending === "played" && !!view.points;
  const takesTurns = room.opponent === "ai" || room.opponent === "local";
  const shared = { arcade, room, session };

  useEffect(() => {
    play(sounds[feeling]);
    announce(`${t("ending.over")} ${headline} ${habit}`);
    speak(`${headline} ${habit}`, true);
  }, []);

  if (inviting)
    return (
      <div class="stage">
        <EmptySeat arcade={arcade} room={room} />
      </div>
    );
  return (
    <>
      <div class={`stage ending ${feeling}`}>
        {feeling === "win" && (
          <div class="confetti">
            {Array.from({ length: CONFETTI }, (_, i) => (
              <i key={i} style={{ "--i": i }} />
            ))}
          </div>
        )}
        {feeling === "loss" && room.opponent === "ai" ? (
          <Kool mood="happy" />
        ) : (
          <Sprite of={feeling === "win" ? trophy : friend} />
        )}
        <h2>{headline}</h2>
        <p>{view.ending === "forfeit" ? t("ending.forfeit") : habit || t(`ending.${feeling}`)}</p>
        {!byName && !!view.points && <p class="points">{t("ending.points", { n: view.points })}</p>}
        {scored && me && <Place room={room} name={me.name} points={view.points ?? 0} />}
        {scored && me && !me.name && <LateName {...shared} />}
        {byName && <Points name={view.names.you} points={view.points} />}
        {byName && <Points name={view.names.opponent} points={view.opponent_points} />}
      </div>
      {me && room.party && (
        <div class="controls">
          <Ready session={session} by={undefined}>
            {t("party.next_match")}
          </Ready>
        </div>
      )}
      {me && !room.party && (
        <div class="controls">
          {!other && <p role="status">{t("lobby.left")}</p>}
          {!other && room.opponent === "stranger" && <EmptySeat arcade={arcade} room={room} />}
          {!other && room.opponent === "friend" && (
            <button type="button" onClick={() => setInviting(true)}>
              {t("ending.invite")}
            </button>
          )}
          {other && me.ready && <p role="status">{t("wait.other")}</p>}
          {other && !me.ready && (
            <Ready session={session} by={gameView.readyBy}>
              {t("ending.again")}
            </Ready>
          )}
          <div class="more">
            {takesTurns && <NextPlayer {...shared} />}
            <ChangeGame {...shared} />
          </div>
        </div>
      )}
    </>
  );
}
