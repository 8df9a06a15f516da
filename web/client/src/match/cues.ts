// The sounds and announcements that all games share. They follow the session's signals rather than
// the drawing, so none is lost when two messages arrive within one frame of the display.
import { useLayoutEffect } from "preact/hooks";
import type { View } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { labelName, sentence, titleCase } from "../ui/words";
import { outcome } from "./RoundMessage";
import { verdicts } from "./seal";
import type { Session } from "./session";

const sounds = { win: "good", loss: "bad", tie: "tie" } as const;

function call({ phase, message = "", hint }: View): void {
  const stalled = phase === "retry" || phase === "idle";
  if (!stalled && phase !== "count" && message !== "Go!") return;
  play(stalled ? "warn" : phase === "count" ? "count" : "go");
  announce(stalled && hint ? `${message} ${hint}` : message);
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
          `Round ${round.round}.`,
          `${titleCase(view.names.you)}: ${labelName(round.you)}.`,
          `${titleCase(view.names.opponent)}: ${labelName(round.opponent)}.`,
          sentence(round.message ?? ""),
          outcome(round.result, view, byName),
          verdict ? sentence(verdicts[verdict]) : "",
        ];
        announce(words.join(" ").trim());
      }),
    [session, byName],
  );
}
