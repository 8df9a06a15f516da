import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Calls the action for a key, named as in KeyboardEvent.key but in lower case. */
export function useKeys(actions: Record<string, () => void>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof Element)) return;
      // Typing belongs to a field, and the space bar to whichever button has the focus.
      if (event.target.matches(event.key === " " ? "input, textarea, select, button" : "input, textarea, select"))
        return;
      if (document.querySelector("dialog[open]")) return;
      const action = latest.current[event.key?.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

/** Moves the focus to an element when it appears, so that keys carry on from there, unless someone is typing. */
export function useFocus<T extends HTMLElement>() {
  const element = useRef<T>(null);
  useEffect(() => {
    if (!document.activeElement?.matches(":read-write")) element.current?.focus({ preventScroll: true });
  }, []);
  return element;
}

/** Becomes true once `active` has been true for so many milliseconds. */
export function useAfter(milliseconds: number, active = true): boolean {
  const [passed, setPassed] = useState(false);
  useEffect(() => {
    setPassed(false);
    if (!active) return;
    const timer = setTimeout(() => setPassed(true), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds, active]);
  return active && passed;
}

/** Whole seconds left until a time on the clock of performance.now(). */
export function useSecondsUntil(time: number): number {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((n) => n + 1), 250);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.ceil((time - performance.now()) / 1000));
}
