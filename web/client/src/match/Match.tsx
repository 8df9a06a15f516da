// The screen of a room: both corners, the scoreboard, and between them the lobby, the game or its ending.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { camera, cameraStream, closeCamera, openCamera } from "../camera/camera";
import { CameraChoice, CameraTrouble } from "../camera/Mirror";
import { choices } from "../choices";
import { viewOf } from "../games";
import { usesPointer } from "../games/game";
import { t } from "../language";
import type { Arcade, Game } from "../net/api";
import { inPlay, type Room, SPECTATOR } from "../net/protocol";
import type { View } from "../net/view";
import { Bar } from "../ui/Bar";
import { useSecondsUntil } from "../ui/hooks";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { Problem } from "../ui/Problem";
import { gameTitle, playerName } from "../ui/words";
import { useCues } from "./cues";
import { Ending } from "./Ending";
import { Leaving } from "./Leaving";
import { Lobby } from "./Lobby";
import { Privacy, Toast, VideoConsent, Watching } from "./Notices";
import { PlayerPanel } from "./PlayerPanel";
import { RulesButton } from "./Rules";
import { SharedPicture } from "./SharedPicture";
import type { Session } from "./session";

function Scoreboard({ view, round, byName }: { view: View; round: number; byName: boolean }) {
  const { wins, losses, ties } = view.score;
  const [first, second] = byName ? [playerName(view.names.you), playerName(view.names.opponent)] : [];
  const cells = [
    [t("board.round"), view.rounds ? `${round}/${view.rounds}` : round],
    [first ?? t("board.wins"), wins],
    [second ?? t("board.losses"), losses],
    [t("board.ties"), ties],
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
      <h2>{t("match.paused")}</h2>
      <p role="status">{t(room.forfeit_in ? "wait.comeback" : "wait.server")}</p>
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
      {t("button.camera")}
    </button>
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
  seeking?: boolean;
  /** What a party adds: buttons for the bar, a panel beside the match, and what is shown while there is no match. */
  party?: { buttons: ComponentChildren; aside: ComponentChildren; instead: ComponentChildren };
};

function Arena({ arcade, session, room, seeking, game }: Props & { game: Game }) {
  const gameView = viewOf(game);
  const view = session.view.value;
  const reveal = session.reveal.value?.round;
  const playing = session.seat.value !== SPECTATOR;
  const sharedStream = room.opponent === "local" ? cameraStream() : undefined;

  const shared = { gameView, room, session };
  let middle = <Lobby key={game.name} arcade={arcade} game={game} {...shared} />;
  if (room.phase === "paused") middle = <Pause session={session} room={room} />;
  else if (view?.result && !reveal) middle = <Ending arcade={arcade} view={view} result={view.result} {...shared} />;
  else if (view) middle = <gameView.Stage view={view} reveal={reveal} room={room} session={session} />;

  return (
    <main class={`arena ${camera.value.is === "failed" ? "crowded" : ""} ${sharedStream ? "one-camera" : ""}`}>
      <div class="notices">
        {playing && <CameraTrouble buttons={!!game.buttons} />}
        {playing && (!view || camera.value.is === "failed") && <CameraChoice />}
        {playing && (room.opponent === "stranger" || (room.opponent === "friend" && room.party && !view)) && (
          <VideoConsent session={session} room={room} />
        )}
        {!playing && !room.party && <Watching session={session} room={room} />}
        {seeking && <p class="notice calm">{t("wait.still_seeking")}</p>}
      </div>
      {view && (
        <Scoreboard view={view} round={reveal?.round ?? view.round} byName={!playing || room.opponent === "local"} />
      )}
      {sharedStream && <SharedPicture stream={sharedStream} session={session} pointer={usesPointer(gameView)} />}
      <PlayerPanel side="you" {...shared} />
      <PlayerPanel side="opponent" {...shared} />
      {middle}
    </main>
  );
}

export function Match(props: Props) {
  const { arcade, session, room, party } = props;
  const game = arcade.games.find(({ name }) => name === room.game);
  const playing = session.seat.value !== SPECTATOR && !party?.instead;
  const players = room.opponent === "local" ? 2 : 1;

  useTheme("wild", room.format === "wild");
  useCues(session, room.opponent === "local");
  useLayoutEffect(
    () => (playing && game ? session.camera.use(arcade.recognize, game, players) : undefined),
    [session, playing, game],
  );
  useEffect(() => {
    if (!playing) {
      closeCamera();
      session.socket.send({ type: "camera", on: false });
    } else if ((choices.camera.peek() || !game?.buttons) && camera.peek().is === "off") void openCamera();
  }, [playing, game]);

  if (!game)
    return (
      <Problem title={t("problem.unknown_game")}>{t("problem.unknown_game_why", { game: room.game ?? "" })}</Problem>
    );
  return (
    <div class={`screen match ${room.game} ${party ? "party" : ""}`}>
      <Bar title={gameTitle(game)}>
        {party?.buttons}
        <RulesButton game={game} gameView={viewOf(game)} format={room.format} />
        {playing && <CameraSwitch />}
      </Bar>
      {playing && inPlay(room) && <Leaving forfeits={room.opponent === "friend" || room.opponent === "stranger"} />}
      <Toast session={session} />
      <div class="panes">
        {party?.instead || <Arena {...props} game={game} />}
        {party?.aside}
      </div>
      <footer class="fine">
        <Privacy session={session} loads={arcade.recognize !== "server"} />
        {!inPlay(room) && <LanguageSwitch />}
      </footer>
    </div>
  );
}
