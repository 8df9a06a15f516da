// The tokens that make this browser a party's host, or one of its guests, on every visit.
import { loadStored, saveStored } from "../stored";

type Kept = { room: string; token: string };

const MOST_KEPT = 20;

const kept = () => loadStored<Kept[]>("parties", []).filter((party) => party?.token);

export const partyToken = (room: string | undefined) => kept().find((party) => party.room === room)?.token;

export const lastParty = (): string | undefined => kept()[0]?.room;

/** With no token, the party is forgotten. */
export function keepParty(room: string, token: string | undefined): void {
  const others = kept().filter((party) => party.room !== room);
  saveStored("parties", (token ? [{ room, token }, ...others] : others).slice(0, MOST_KEPT));
}
