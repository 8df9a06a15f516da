import { useEffect, useState } from "preact/hooks";
import { Kool } from "../art/kool";
import { Sprite } from "../art/pixels";
import { friend, trophy } from "../art/things";
import type { GameView } from "../games/game";
import type { Arcade } from "../net/api";
import { type Room, SPECTATOR } from "../net/protocol";
import type { Result, View } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { titleCase } from "../ui/words";
import { EmptySeat } from "./EmptySeat";
import { Ready } from "./Ready";
import { winnerName } from "./RoundMessage";
import type { Session } from "./session";

const CONFETTI = 24;
const sounds = { win: "win", loss: "lose", tie: "tie" } as const;
const cheers = { win: "What a champion!", loss: "Good try! Have another go.", tie: "Too close to call!" };

type Props = { arcade: Arcade; view: View; result: Result; gameView: GameView; room: Room; session: Session };

function Points({ name, points = 0 }: { name: string; points: number | undefined }) {
  return (
    <p class="points">
      <bdi>{titleCase(name)}</bdi>: {points} points
    </p>
  );
}

export function Ending({ arcade, view, result, gameView, room, session }: Props) {
  const byName = room.opponent === "local" || view.seat === SPECTATOR;
  // Whoever wins at a shared screen, the cheer is for somebody in front of it.
  const feeling = byName && result === "loss" ? "win" : result;
  const winner = winnerName(result, view, byName);
  const headline = result === "tie" ? "It's a draw!" : winner ? `${winner} wins!` : "You win!";
  const [inviting, setInviting] = useState(false);
  const me = room.players[view.seat];
  const other = room.players[1 - view.seat];

  useEffect(() => {
    play(sounds[feeling]);
    announce(`Game over. ${headline} ${view.habit ?? ""}`);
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
        <p>{view.ending === "forfeit" ? "A player left the game." : view.habit || cheers[feeling]}</p>
        {!byName && !!view.points && <p class="points">{view.points} points</p>}
        {byName && <Points name={view.names.you} points={view.points} />}
        {byName && <Points name={view.names.opponent} points={view.opponent_points} />}
      </div>
      {me && (
        <div class="controls">
          {!other && <p role="status">The other player has left.</p>}
          {!other && room.opponent === "stranger" && <EmptySeat arcade={arcade} room={room} />}
          {!other && room.opponent === "friend" && (
            <button type="button" onClick={() => setInviting(true)}>
              Invite a friend
            </button>
          )}
          {other && me.ready && <p role="status">Waiting for the other player...</p>}
          {other && !me.ready && (
            <Ready session={session} by={gameView.readyBy}>
              Play again
            </Ready>
          )}
        </div>
      )}
    </>
  );
}
