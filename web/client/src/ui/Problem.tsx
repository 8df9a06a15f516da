import type { ComponentChildren } from "preact";
import { Kool } from "../art/kool";
import { useFocus } from "./hooks";

/** A screen for when play cannot go on. Its way back is a plain link, which works whatever has broken. */
export function Problem({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="card problem">
      <Kool mood="ouch" />
      <h1 tabIndex={-1} ref={useFocus<HTMLHeadingElement>()}>
        {title}
      </h1>
      <p role="alert">{children}</p>
      <div class="row">
        <button type="button" onClick={() => location.reload()}>
          Try again
        </button>
        <a class="button" href="/">
          Home
        </a>
      </div>
    </main>
  );
}
