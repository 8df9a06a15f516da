import { useEffect } from "preact/hooks";
import { Kool } from "../art/kool";
import { Sprite } from "../art/pixels";
import { friend, trophy } from "../art/things";
import type { GameView } from "../games/game";
import { type Room, SPECTATOR } from "../net/protocol";
import type { Result, View } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { outcome } from "./Call";
import { Ready } from "./Ready";
import type { Session } from "./session";

const CONFETTI = 24;
const sounds = { win: "win", loss: "lose", tie: "tie" } as const;
const cheers = { win: "What a champion!", loss: "Good try! Have another go.", tie: "Too close to call!" };

type Props = { view: View; result: Result; looks: GameView; room: Room; session: Session };

export function Ending({ view, result, looks, room, session }: Props) {
  const byName = room.opponent === "local" || view.seat === SPECTATOR;
  // Whoever wins at a shared screen, the cheer is for somebody in front of it.
  const feeling = byName && result === "loss" ? "win" : result;
  const headline = result === "tie" ? "It's a draw!" : outcome(result, view, byName);
  const me = room.players[view.seat];
  const other = room.players[1 - view.seat];

  useEffect(() => {
    play(sounds[feeling]);
    announce(`Game over. ${headline} ${view.habit ?? ""}`);
  }, []);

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
        {!!view.points && <p class="points">{view.points} points</p>}
      </div>
      {me && (
        <div class="controls">
          {!other && <p role="status">The other player has left.</p>}
          {other && me.ready && <p role="status">Waiting for the other player...</p>}
          {other && !me.ready && (
            <Ready session={session} by={looks.readyBy}>
              Play again
            </Ready>
          )}
        </div>
      )}
    </>
  );
}
