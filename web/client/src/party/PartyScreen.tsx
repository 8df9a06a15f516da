// A party, on the projector and on each guest's phone: its match, and its board beside that.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Kool } from "../art/kool";
import { Sprite } from "../art/pixels";
import { trophy } from "../art/things";
import { language, t } from "../language";
import { Match } from "../match/Match";
import { NO_GUEST, SPECTATOR } from "../net/protocol";
import { roomAddress } from "../route";
import { onlooker, play } from "../sound";
import { announce } from "../ui/announce";
import { Invitation } from "../ui/Invitation";
import { NameField } from "../ui/NameField";
import { titleCase } from "../ui/words";
import { speak } from "../voice";
import { Board } from "./Board";
import { Manage, type PartyProps } from "./Manage";
import { guestName, pairOf } from "./names";

/** Lets a phone say whose it is: a name from the host's list, or a new one. */
function Claim({ arcade, session, party }: PartyProps) {
  const typed = useSignal("");
  const claim = (name: string) => session.changeParty("claim", { names: [name] });
  const submit = (event: Event) => {
    event.preventDefault();
    claim(titleCase(typed.value));
  };
  return (
    <main class="card">
      <h2>{t("party.who")}</h2>
      <div class="row wrap">
        {party.guests.map(({ name, claimed }, number) =>
          claimed ? null : (
            <button key={name} type="button" onClick={() => claim(name)}>
              {guestName(party, number)}
            </button>
          ),
        )}
      </div>
      <form class="row late-name" onSubmit={submit}>
        <NameField label={t("choose.name")} name={typed} arcade={arcade} required />
        <button type="submit" class="small">
          {t("party.join")}
        </button>
      </form>
    </main>
  );
}

function Champions({ party, champions }: PartyProps & { champions: number[] }) {
  const names = new Intl.ListFormat(language.value).format(champions.map((guest) => guestName(party, guest)));
  const headline = t("party.champions", { n: champions.length, names });
  useEffect(() => {
    play("win");
    announce(headline);
    speak(headline, true);
  }, [headline]);
  return (
    <main class="stage ending">
      <Sprite of={trophy} />
      <h2>{headline}</h2>
    </main>
  );
}

function GuestInvitation({ arcade, room }: PartyProps) {
  return <Invitation arcade={arcade} address={roomAddress(room.name, true)} label={t("invite.guests")} />;
}

function Gathering(props: PartyProps) {
  const { session, room, party } = props;
  const arrived = party.guests.flatMap(({ claimed }, guest) => (claimed ? [guestName(party, guest)] : []));
  return (
    <main class="stage gathering">
      {party.host && room.opponent === "friend" ? <GuestInvitation {...props} /> : <Kool mood="watching" />}
      <p role="status">
        {party.host && arrived.length > 0
          ? new Intl.ListFormat(language.value).format(arrived)
          : t(party.started || party.host ? "party.need_guests" : "party.not_begun")}
      </p>
      {party.host && !party.started && party.matches.length > 0 && (
        <button type="button" onClick={() => session.changeParty("start")}>
          {t("party.begin")}
        </button>
      )}
    </main>
  );
}

/** Tells a guest whose phone this is, and lets them leave. */
function You({ session, party }: PartyProps) {
  const name = guestName(party, party.you);
  return (
    <div class="notice calm">
      <p role="status">{t(party.matches[1]?.includes(party.you) ? "party.you_are_next" : "party.you", { name })}</p>
      <button type="button" class="small" onClick={() => session.changeParty("remove", { number: party.you })}>
        {t("party.leave")}
      </button>
    </div>
  );
}

function FullScreen() {
  if (!document.fullscreenEnabled) return null;
  const flip = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <button type="button" class="small full-screen" onClick={() => flip().catch(() => undefined)}>
      {t("party.full_screen")}
    </button>
  );
}

export function PartyScreen(props: PartyProps) {
  const { arcade, session, room, party } = props;
  const onPhones = room.opponent === "friend";
  const current = party.started && room.phase === "waiting" ? party.matches[0] : undefined;
  const call = current && t("party.call", pairOf(party, current));
  const waitsOnPhone = onPhones && !party.host && session.seat.value === SPECTATOR;
  useLayoutEffect(() => {
    onlooker.value = waitsOnPhone;
    return () => {
      onlooker.value = false;
    };
  }, [waitsOnPhone]);
  useEffect(() => {
    if (!call) return;
    announce(call);
    speak(call);
  }, [call]);

  let instead = null;
  if (onPhones && !party.host && party.you === NO_GUEST) instead = <Claim {...props} />;
  else if (room.phase === "waiting" && party.champions) instead = <Champions {...props} champions={party.champions} />;
  else if (room.phase === "waiting" && !current) instead = <Gathering {...props} />;

  const buttons = (
    <>
      {party.host && <Manage {...props} />}
      <FullScreen />
    </>
  );
  const aside = (
    <div class="party-side">
      {party.you !== NO_GUEST && session.seat.value === SPECTATOR && <You {...props} />}
      <Board party={party} ended={room.phase === "over"} />
      {party.host && onPhones && !instead && <GuestInvitation {...props} />}
    </div>
  );
  return <Match arcade={arcade} session={session} room={room} party={{ buttons, aside, instead }} />;
}
