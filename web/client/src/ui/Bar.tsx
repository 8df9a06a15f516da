import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../language";
import { go } from "../route";
import { muted } from "../sound";

export function SoundSwitch() {
  const flip = () => {
    muted.value = !muted.value;
  };
  return (
    <button type="button" class="small switch" aria-pressed={!muted.value} onClick={flip}>
      {t("button.sound")}
    </button>
  );
}

/** The top of every screen but home: the way home, the screen's title and its switches. */
export function Bar({ title, children }: { title: string; children?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} - handplay`;
    return () => {
      document.title = "handplay";
    };
  }, [title]);
  return (
    <header class="bar">
      <button type="button" class="small" onClick={() => go("/")}>
        {t("button.home")}
      </button>
      <h1>{title}</h1>
      {children}
      <SoundSwitch />
    </header>
  );
}
