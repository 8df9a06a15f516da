// What an ending offers at a screen that people take turns at: a place in the high scores, a name, and the next player.
import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { choices } from "../choices";
import { t } from "../language";
import { type Arcade, fetchScores } from "../net/api";
import type { Room } from "../net/protocol";
import { Dialog } from "../ui/Dialog";
import { NameField } from "../ui/NameField";
import type { Session } from "./session";

/** Says where some points stand among everyone else's best. */
export function Place({ room, name, points }: { room: Room; name: string; points: number }) {
  const [places, setPlaces] = useState<{ today: number; ever: number }>();
  useEffect(() => {
    const placeIn = async (today: boolean) => {
      const scores = await fetchScores({ game: room.game ?? "", level: room.level || "people", today });
      return (
        1 + scores.filter((score) => score.points > points && score.name.toLowerCase() !== name.toLowerCase()).length
      );
    };
    Promise.all([placeIn(true), placeIn(false)]).then(
      ([today, ever]) => setPlaces({ today, ever }),
      () => undefined, // the ending is whole without it
    );
  }, [name, points]);
  return <p class="place">{places && t("scores.place", places)}</p>;
}

type Props = { arcade: Arcade; room: Room; session: Session };

/** Takes the name of someone who played with none. The match is then kept under it. */
export function LateName({ arcade, session }: Props) {
  const name = useSignal("");
  const save = (event: Event) => {
    event.preventDefault();
    choices.name.value = name.value;
    session.rename();
  };
  return (
    <form class="row late-name" onSubmit={save}>
      <NameField label={t("choose.name")} name={name} arcade={arcade} required />
      <button type="submit" class="small">
        {t("scores.save")}
      </button>
    </form>
  );
}

function WhoIsNext({ arcade, room, session, onClose }: Props & { onClose(): void }) {
  const [first, second] = [useSignal(""), useSignal("")];
  const start = (event: Event) => {
    event.preventDefault();
    choices.name.value = first.value;
    choices.secondName.value = second.value;
    session.nextPlayer();
    onClose();
  };
  return (
    <Dialog title={t("ending.who")} onClose={onClose}>
      <form class="stack" onSubmit={start}>
        <NameField label={t("choose.name")} name={first} arcade={arcade} />
        {room.opponent === "local" && <NameField label={t("choose.second_name")} name={second} arcade={arcade} />}
        <div class="row">
          <button type="submit">{t("home.play")}</button>
          <button type="button" onClick={onClose}>
            {t("button.cancel")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function NextPlayer(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("ending.next_player")}
      </button>
      {open && <WhoIsNext {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
