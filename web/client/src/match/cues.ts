// The sounds, speech and announcements that all games share. They follow the session's signals rather than
// the drawing, so none is lost when two messages arrive within one frame of the display.

import { useLayoutEffect } from "preact/hooks";
import { lookUp, t } from "../language";
import type { View } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { labelName, playerName, sentence } from "../ui/words";
import { speak } from "../voice";
import { hintOf, messageOf, outcome } from "./RoundMessage";
import type { Session } from "./session";

const sounds = { win: "good", loss: "bad", tie: "tie" } as const;

function call(view: View): void {
  const { phase, text } = view;
  const code = text?.[0]?.code;
  const stalled = phase === "retry" || phase === "idle" || code === "throw.late";
  const words = stalled ? `${messageOf(view)} ${hintOf(view)}`.trim() : messageOf(view);
  if (code === "throw.now" || view.ask.watch === "point") speak(words, true);
  if (!stalled && phase !== "count" && code !== "count.go") return;
  play(stalled ? "warn" : phase === "count" ? "count" : "go");
  announce(words);
  speak(lookUp(`spoken.${code}`) ?? words);
}

export function useCues(session: Session, byName: boolean): void {
  useLayoutEffect(() => {
    let said: string | undefined;
    return session.view.subscribe((view) => {
      if (view && view.message !== said) call(view);
      said = view?.message;
    });
  }, [session]);

  useLayoutEffect(
    () =>
      session.reveal.subscribe((reveal) => {
        const view = session.view.peek();
        if (!view || !reveal) return;
        const { round, verdict } = reveal;
        play(sounds[round.result]);
        const words = [
          t("round.number", { n: round.round }),
          `${playerName(view.names.you)}: ${labelName(round.you)}.`,
          `${playerName(view.names.opponent)}: ${labelName(round.opponent)}.`,
          sentence(messageOf(round)),
          outcome(round.result, view, byName),
          verdict ? sentence(t(`seal.${verdict}`)) : "",
        ];
        announce(words.join(" ").trim());
        speak(`${sentence(messageOf(round))} ${outcome(round.result, view, byName)}`);
      }),
    [session, byName],
  );
}
