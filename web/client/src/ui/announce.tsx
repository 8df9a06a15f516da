// What screen readers are told. The region is always in the page, because one that arrives together
// with its text is often not read.

import { signal } from "@preact/signals";
import { t } from "../language";

const KEPT = 8;
const lines = signal<{ id: number; text: string }[]>([]);
let next = 0;

export function announce(text: string): void {
  lines.value = [...lines.peek().slice(1 - KEPT), { id: next++, text }];
}

export function Announcements() {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label={t("board.log")}>
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
