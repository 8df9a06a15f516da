import { useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { cameraStream } from "../camera/camera";
import type { Lesson } from "../games/game";
import { play } from "../sound";
import { useAfter, useFocus } from "../ui/hooks";
import type { Session } from "./session";

// Longer than any throw or blink. The meter in match.css fills in the same time.
const HOLD = 1200;

type Props = { session: Session; by: Lesson | undefined; children: string; onReady?: () => void };

/** A button that says "ready", which holding a gesture also presses. */
export function Ready({ session, by, children, onReady }: Props) {
  const gesture = useComputed(() => session.reading.value?.gesture).value;
  const asked = by && cameraStream() ? by : undefined;

  // A hand that is still showing the last throw has not asked for anything yet.
  const released = useRef(session.view.peek() === undefined);
  if (gesture !== asked?.label) released.current = true;
  const holding = !!asked && released.current && gesture === asked.label;

  const press = () => {
    play("turn");
    onReady?.();
    session.ready();
  };
  const held = useAfter(HOLD, holding);
  useEffect(() => {
    if (held) press();
  }, [held]);

  return (
    <div class="ready">
      <button type="button" class={holding ? "holding" : ""} onClick={press} ref={useFocus<HTMLButtonElement>()}>
        {children}
      </button>
      {asked && (
        <p class="or">
          <Sprite of={hand(asked.label)} />
          or {asked.how.toLowerCase()}
        </p>
      )}
    </div>
  );
}
