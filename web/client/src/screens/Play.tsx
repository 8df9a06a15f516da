// From an address to a seat: opens the camera, joins, and waits for a stranger if need be.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Kool } from "../art/kool";
import { closeCamera, openCamera } from "../camera/camera";
import { choices } from "../choices";
import { t } from "../language";
import { Match } from "../match/Match";
import { Session } from "../match/session";
import type { Arcade } from "../net/api";
import type { Join } from "../net/protocol";
import { PartyScreen } from "../party/PartyScreen";
import { Bar } from "../ui/Bar";
import { Problem } from "../ui/Problem";
import { refusalText } from "../ui/words";

type Props = { arcade: Arcade; wanted: Join };

function Waiting({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="screen">
      <Bar title={title} />
      <main class="card">
        <Kool mood="watching" />
        <p class="message" role="status">
          {title}...
        </p>
        {children}
      </main>
    </div>
  );
}

export function Play({ arcade, wanted }: Props) {
  useLayoutEffect(() => closeCamera, []);
  const alone = !wanted.party && (wanted.opponent === "ai" || wanted.opponent === "local");
  return alone ? <CameraFirst arcade={arcade} wanted={wanted} /> : <Seated arcade={arcade} wanted={wanted} />;
}

/** Settles whether there is a camera before joining, because without one a match starts at once. */
function CameraFirst({ arcade, wanted, lasting }: Props & { lasting?: boolean }) {
  const game = arcade.games.find(({ name, aliases }) => name === wanted.game || aliases?.includes(wanted.game ?? ""));
  const [settled, setSettled] = useState(!game || (!choices.camera.peek() && !!game.buttons));
  useEffect(() => {
    if (!settled) void openCamera().then(() => setSettled(true));
  }, []);

  if (settled) return <Seated arcade={arcade} wanted={{ ...wanted, pace: wanted.pace ?? "auto" }} lasting={lasting} />;
  const useButtons = () => {
    choices.camera.value = false;
    closeCamera();
    setSettled(true);
  };
  return (
    <Waiting title={t("wait.camera")}>
      <p>{t("wait.permission")}</p>
      {game?.buttons && (
        <button type="button" onClick={useButtons}>
          {t("wait.use_buttons")}
        </button>
      )}
    </Waiting>
  );
}

function Seated({ arcade, wanted, lasting }: Props & { lasting?: boolean | undefined }) {
  const [session] = useState(() => new Session(wanted, lasting));
  const [practising, setPractising] = useState(false);
  useLayoutEffect(() => () => session.close(), [session]);

  const failure = session.failure.value;
  const room = session.room.value;
  if (failure?.code === "no_room" && session.inParty)
    return (
      <Problem title={t("problem.no_party")} final>
        {t("problem.no_party_why")}
      </Problem>
    );
  if (failure) return <Problem title={t("problem.no_seat")}>{refusalText(failure)}</Problem>;
  const party = session.party.value;
  if (room && party) return <PartyScreen arcade={arcade} session={session} room={room} party={party} />;
  if (room && !room.party) return <Match arcade={arcade} session={session} room={room} seeking={lasting === false} />;
  if (wanted.opponent !== "stranger") return <Waiting title={t("wait.connecting")} />;
  if (practising) {
    return (
      <CameraFirst
        arcade={arcade}
        wanted={{ game: wanted.game, opponent: "ai", level: choices.level.peek() }}
        lasting={false}
      />
    );
  }
  return (
    <Waiting title={t("wait.seeking")}>
      <button type="button" onClick={() => setPractising(true)}>
        {t("wait.practise")}
      </button>
    </Waiting>
  );
}
