import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";

const loaded = signal<FunctionComponent | undefined>(undefined);

/** Fetches the studio's code when it is first shown, so that players never download it. */
export function LazyStudio() {
  useEffect(() => {
    void import("./Studio").then(({ Studio }) => {
      loaded.value = Studio;
    });
  }, []);
  const Studio = loaded.value;
  return Studio ? <Studio /> : null;
}
