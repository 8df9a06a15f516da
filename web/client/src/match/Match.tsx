// The screen of a room: both corners, the scoreboard, and between them the lobby, the game or its ending.
import { useEffect, useLayoutEffect } from "preact/hooks";
import { camera, closeCamera, openCamera } from "../camera/camera";
import { CameraChoice, CameraTrouble } from "../camera/Mirror";
import { choices } from "../choices";
import { viewOf } from "../games";
import type { Arcade } from "../net/api";
import { inPlay, type Room, SPECTATOR } from "../net/protocol";
import type { View } from "../net/view";
import { Bar } from "../ui/Bar";
import { useAfter, useSecondsUntil } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { titleCase } from "../ui/words";
import { useCues } from "./cues";
import { Ending } from "./Ending";
import { Leaving } from "./Leaving";
import { Lobby } from "./Lobby";
import { PlayerPanel } from "./PlayerPanel";
import { RulesButton } from "./Rules";
import type { Session } from "./session";

// A connection that is back within this many milliseconds is not reported.
const OFFLINE_DELAY = 700;

function Scoreboard({ view, round }: { view: View; round: number }) {
  const { wins, losses, ties } = view.score;
  // "Wins" and "Losses" would mean nothing to a spectator.
  const [first, second] = view.seat === SPECTATOR ? [view.names.you, view.names.opponent].map(titleCase) : [];
  const cells = [
    ["Round", view.rounds ? `${round}/${view.rounds}` : round],
    [first ?? "Wins", wins],
    [second ?? "Losses", losses],
    ["Ties", ties],
  ];
  return (
    <dl class="scoreboard">
      {cells.map(([term, value], i) => (
        <div key={i}>
          <dt>{term}</dt>
          <dd key={value}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Pause({ session, room }: { session: Session; room: Room }) {
  const seconds = useSecondsUntil(session.forfeitAt);
  return (
    <div class="stage">
      <h2>Paused</h2>
      <p role="status">{room.forfeit_in ? "Waiting for a player to come back." : "Waiting for the server."}</p>
      {!!room.forfeit_in && <p class="message shout">{seconds}</p>}
    </div>
  );
}

function CameraSwitch() {
  const on = camera.value.is === "on" || camera.value.is === "opening";
  const flip = () => {
    choices.camera.value = !on;
    if (on) closeCamera();
    else void openCamera();
  };
  return (
    <button type="button" class="small switch" aria-pressed={on} onClick={flip}>
      Camera
    </button>
  );
}

function VideoConsent({ session, room }: { session: Session; room: Room }) {
  const seat = session.seat.value;
  const [mine, theirs] = [room.players[seat]?.video, room.players[1 - seat]?.video];
  let state = "Video is off. Only the outline of your hand is shown.";
  if (theirs) state = "The other player has offered video. It starts if you allow it too.";
  if (mine) state = theirs ? "You can see each other." : "Video starts if the other player agrees too.";
  return (
    <div class="notice calm">
      <p role="status">{state}</p>
      <button type="button" class="small" onClick={() => session.socket.send({ type: "video", on: !mine })}>
        {mine ? "Stop video" : "Allow video"}
      </button>
    </div>
  );
}

function Watching({ session, room }: { session: Session; room: Room }) {
  if (!room.players.includes(null)) return <p class="notice calm">Both seats are taken, so you are watching.</p>;
  return (
    <div class="notice calm">
      <p role="status">You are watching, and a seat is free.</p>
      <button type="button" class="small" onClick={() => session.takeSeat()}>
        Take the seat
      </button>
    </div>
  );
}

/** Puts a class on the root element, whose colours are the whole page's, while `on` holds. */
function useTheme(name: string, on: boolean): void {
  useLayoutEffect(() => {
    document.documentElement.classList.toggle(name, on);
    return () => document.documentElement.classList.remove(name);
  }, [name, on]);
}

type Props = {
  arcade: Arcade;
  session: Session;
  room: Room;
  /** This is practice, while a stranger is looked for. */
  seeking: boolean;
};

export function Match({ arcade, session, room, seeking }: Props) {
  const game = arcade.games.find(({ name }) => name === room.game);
  const gameView = game && viewOf(game);
  const view = session.view.value;
  const reveal = session.reveal.value?.round;
  const playing = session.seat.value !== SPECTATOR;
  const offline = useAfter(OFFLINE_DELAY, !session.socket.online.value);
  const wantsCamera = playing && (choices.camera.peek() || !game?.buttons);

  useTheme("wild", room.format === "wild");
  useCues(session, room.opponent === "local");
  useLayoutEffect(() => (playing ? session.useCamera() : undefined), [session, playing]);
  useEffect(() => {
    if (wantsCamera && camera.peek().is === "off") void openCamera();
  }, [playing]);

  if (!game || !gameView) return <Problem title="Unknown game">This page cannot show {room.game}.</Problem>;

  const shared = { gameView, room, session };
  let middle = <Lobby arcade={arcade} game={game} {...shared} />;
  if (room.phase === "paused") middle = <Pause session={session} room={room} />;
  else if (view?.result && !reveal) middle = <Ending arcade={arcade} view={view} result={view.result} {...shared} />;
  else if (view) middle = <gameView.Stage view={view} reveal={reveal} room={room} session={session} />;

  return (
    <div class={`screen match ${room.game}`}>
      <Bar title={game.title}>
        <RulesButton game={game} gameView={gameView} format={room.format} />
        {playing && <CameraSwitch />}
      </Bar>
      {playing && inPlay(room) && <Leaving forfeits={room.opponent === "friend" || room.opponent === "stranger"} />}
      <main class={camera.value.is === "failed" ? "arena crowded" : "arena"}>
        <div class="notices">
          {playing && <CameraTrouble buttons={!!game.buttons} />}
          {playing && (!view || camera.value.is === "failed") && <CameraChoice />}
          {playing && room.opponent === "stranger" && <VideoConsent session={session} room={room} />}
          {!playing && <Watching session={session} room={room} />}
          {seeking && <p class="notice calm">Still looking for a player. Practise until one comes.</p>}
          {(offline || session.notice.value) && (
            <p class="notice toast" role="alert">
              {offline ? "Connection lost. Coming back..." : session.notice}
            </p>
          )}
        </div>
        {view && <Scoreboard view={view} round={reveal?.round ?? view.round} />}
        <PlayerPanel side="you" {...shared} />
        <PlayerPanel side="opponent" {...shared} />
        {middle}
      </main>
    </div>
  );
}
