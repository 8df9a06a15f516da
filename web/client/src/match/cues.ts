// The sounds and announcements that all games share.
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Round, View } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { labelName, sentence, titleCase } from "../ui/words";
import { outcome } from "./Call";

const sounds = { win: "good", loss: "bad", tie: "tie" } as const;

export function useCues(view: View | undefined, reveal: Round | undefined, byName: boolean): void {
  const phase = view?.phase;
  const message = view?.message;

  useEffect(() => {
    if (phase === "count") play("count");
    else if (message === "Go!") play("go");
    else if (phase === "retry" || phase === "idle") play("warn");
    else return;
    announce([message, phase !== "count" && view?.hint].filter(Boolean).join(" "));
  }, [phase, message]);

  // A layout effect runs for every round, even when two end within one frame of the display.
  useLayoutEffect(() => {
    if (!view || !reveal) return;
    play(sounds[reveal.result]);
    const moves = (["you", "opponent"] as const).map(
      (side) => `${titleCase(view.names[side])}: ${labelName(reveal[side])}.`,
    );
    announce(
      [`Round ${reveal.round}.`, ...moves, sentence(reveal.message ?? ""), outcome(reveal.result, view, byName)].join(
        " ",
      ),
    );
  }, [reveal]);
}
