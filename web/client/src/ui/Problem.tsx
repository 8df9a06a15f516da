import type { ComponentChildren } from "preact";
import { Kool } from "../art/kool";
import { t } from "../language";
import { useFocus } from "./hooks";

type Props = {
  title: string;
  /** Trying again would change nothing. */
  final?: boolean;
  children: ComponentChildren;
};

/** A screen for when play cannot go on. Its way back is a plain link, which works whatever has broken. */
export function Problem({ title, final, children }: Props) {
  return (
    <main class="card problem">
      <Kool mood="ouch" />
      <h1 tabIndex={-1} ref={useFocus<HTMLHeadingElement>()}>
        {title}
      </h1>
      <p role="alert">{children}</p>
      <div class="row">
        {!final && (
          <button type="button" onClick={() => location.reload()}>
            {t("button.try_again")}
          </button>
        )}
        <a class="button" href="/">
          {t("button.home")}
        </a>
      </div>
    </main>
  );
}
