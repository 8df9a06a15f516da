import { useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { cameraStream } from "../camera/camera";
import type { Lesson } from "../games/game";
import { t } from "../language";
import { play } from "../sound";
import { useAfter, useFocus } from "../ui/hooks";
import { speak } from "../voice";
import type { Session } from "./session";

// Longer than any throw or blink. The meter in match.css fills in the same time.
const HOLD = 1200;

type Props = { session: Session; by: Lesson | undefined; children: string; onReady?: () => void };

/** A button that says "ready", which holding a gesture also presses. */
export function Ready({ session, by, children, onReady }: Props) {
  const shown = useComputed(() => {
    const reading = session.camera.reading.value;
    return (reading?.players ?? [reading]).map((player) => player?.gesture).join(" ");
  }).value.split(" ");
  const asked = by && cameraStream() ? by : undefined;
  const how = asked && t(asked.how);
  useEffect(() => {
    if (how) speak(t("ready.spoken", { how }), true);
  }, [how]);

  // A hand that is still showing the last throw has not asked for anything yet.
  const released = useRef(shown.map(() => session.view.peek() === undefined));
  released.current = shown.map((gesture, player) => released.current[player] || gesture !== asked?.label);
  const holding = shown.some((gesture, player) => released.current[player] && gesture === asked?.label);

  const press = () => {
    play("turn");
    onReady?.();
    session.ready();
  };
  const held = useAfter(HOLD, holding && !document.querySelector("dialog[open]"));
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
          {t("ready.or", { how: t(asked.how).toLowerCase() })}
        </p>
      )}
    </div>
  );
}
