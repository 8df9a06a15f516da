// The tokens that take seats back: after a reload, and in a new tab after the old one was closed.
import { choices } from "../choices";
import type { Join } from "../net/protocol";
import { here } from "../route";
import { loadStored, saveStored } from "../stored";

export type Ticket = { room: string; token: string };
type Kept = Ticket & { address: string; names: string };

// Two people may share a browser, each in a tab of their own.
const MOST_KEPT = 8;

const names = () => `${choices.name.peek()}\n${choices.secondName.peek()}`;
const kept = () => loadStored<Kept[]>("tickets", []).filter((ticket) => ticket?.token);

/**
 * The seats to ask for at this address, best first. This tab's own is taken from whoever has it, and
 * another tab's only if that tab has gone. A match begun from Home is not for someone of another name.
 */
export function savedSeats(): Join[] {
  const own = loadStored("own-token", "", "sessionStorage");
  return kept()
    .filter((ticket) => ticket.address === here() && (here().startsWith("/r/") || ticket.names === names()))
    .map(({ room, token }) => ({ room, token, if_away: token !== own }))
    .sort((a, b) => Number(a.if_away) - Number(b.if_away));
}

export function keep(ticket: Ticket): void {
  const others = kept().filter(({ token }) => token !== ticket.token);
  const entry = { room: ticket.room, token: ticket.token, address: here(), names: names() };
  saveStored("tickets", [entry, ...others].slice(0, MOST_KEPT));
  saveStored("own-token", ticket.token, "sessionStorage");
}

export function discard(ticket: Ticket | undefined): void {
  const others = kept().filter(({ token }) => token !== ticket?.token);
  saveStored("tickets", others);
}
