// What only a party's host can do.
import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { t } from "../language";
import { ChangeGame } from "../match/ChangeGame";
import type { Session } from "../match/session";
import type { Arcade } from "../net/api";
import { inPlay, NO_GUEST, type Party, type PartyResult, type Room } from "../net/protocol";
import { Dialog } from "../ui/Dialog";
import { NameList } from "./NameList";
import { guestName, pairOf, parseNames } from "./names";

export type PartyProps = { arcade: Arcade; session: Session; room: Room; party: Party };

function describe(party: Party, { guests, winner }: PartyResult): string {
  if (winner === NO_GUEST) return t("party.drew", pairOf(party, guests));
  return t("party.beat", {
    winner: guestName(party, winner),
    loser: guestName(party, guests[guests[0] === winner ? 1 : 0]),
  });
}

function Line({ text, action, onClick }: { text: string; action: string; onClick(): void }) {
  return (
    <li>
      <span>{text}</span>
      <button type="button" class="small" aria-label={`${action}: ${text}`} onClick={onClick}>
        {action}
      </button>
    </li>
  );
}

function Guests({ arcade, session, party }: PartyProps) {
  const text = useSignal("");
  const add = (event: Event) => {
    event.preventDefault();
    session.changeParty("add", { names: parseNames(text.value) });
    text.value = "";
  };
  return (
    <>
      <h3>{t("party.guests")}</h3>
      <ul class="lines">
        {party.guests.map(({ name, left }, number) => (
          <Line
            key={name}
            text={guestName(party, number)}
            action={t(left ? "party.bring_back" : "party.remove")}
            onClick={() =>
              left ? session.changeParty("add", { names: [name] }) : session.changeParty("remove", { number })
            }
          />
        ))}
      </ul>
      <form class="stack" onSubmit={add}>
        <NameList label={t("party.add_names")} text={text} rows={2} arcade={arcade} />
        <button type="submit" class="small">
          {t("party.add")}
        </button>
      </form>
    </>
  );
}

function Delete({ session }: { session: Session }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="small" aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {t("party.delete")}
      </button>
      {asking && (
        <Dialog title={t("party.delete")} onClose={() => setAsking(false)}>
          <p>{t("party.delete_sure")}</p>
          <div class="row">
            <button type="button" onClick={() => setAsking(false)}>
              {t("button.cancel")}
            </button>
            <button type="button" onClick={() => session.changeParty("delete")}>
              {t("button.ok")}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Manage(props: PartyProps) {
  const { session, room, party } = props;
  const [open, setOpen] = useState(false);
  const current = party.started && room.phase !== "over" ? party.matches[0] : undefined;
  const results = [...(party.results ?? [])].reverse();
  return (
    <>
      <button type="button" class="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("party.manage")}
      </button>
      {open && (
        <Dialog title={t("party.manage")} onClose={() => setOpen(false)}>
          <button type="button" class="small close" onClick={() => setOpen(false)}>
            {t("button.close")}
          </button>
          {current && <h3>{t("party.award")}</h3>}
          <div class="row wrap">
            {current?.map((number) => (
              <button key={number} type="button" class="small" onClick={() => session.changeParty("award", { number })}>
                {guestName(party, number)}
              </button>
            ))}
          </div>
          {results.length > 0 && <h3>{t("party.results")}</h3>}
          <ul class="lines">
            {results.map((result) => (
              <Line
                key={result.id}
                text={describe(party, result)}
                action={t("party.undo")}
                onClick={() => session.changeParty("undo", { number: result.id })}
              />
            ))}
          </ul>
          <Guests {...props} />
          <div class="row wrap">
            {!inPlay(room) && <ChangeGame {...props} />}
            <button type="button" class="small" onClick={() => session.changeParty("export")}>
              {t("party.export")}
            </button>
            <Delete session={session} />
          </div>
        </Dialog>
      )}
    </>
  );
}
