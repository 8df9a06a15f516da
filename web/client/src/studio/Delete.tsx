// Deleting safely: a double click is one click, and what is deleted can be brought back.
import { useState } from "preact/hooks";
import { deletions, undo } from "./state";

const DOUBLE_CLICK = 500;
let lastClick = -DOUBLE_CLICK;

/** Makes a handler that ignores the second click of a double click, which may land on the next button. */
export function singleClick(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    // A finger's taps are not always counted in `detail`.
    if (event.detail === 2 || event.timeStamp - lastClick < DOUBLE_CLICK) return;
    lastClick = event.timeStamp;
    act();
  };
}

/** A button that asks to be pressed a second time. */
export function DeleteButton({ children, label, onDelete }: { children: string; label?: string; onDelete(): void }) {
  const [sure, setSure] = useState(false);
  return (
    <button
      type="button"
      class={sure ? "small danger" : "small quiet"}
      aria-label={sure ? undefined : label}
      onClick={singleClick(() => (sure ? onDelete() : setSure(true)))}
      onBlur={() => setSure(false)}
    >
      {sure ? "Really delete?" : children}
    </button>
  );
}

export function UndoNotice() {
  const latest = deletions.value.at(-1);
  if (!latest) return null;
  const dismiss = () => {
    deletions.value = [];
  };
  return (
    <div class="notice toast">
      <p role="status">Deleted {latest.what}.</p>
      <button type="button" class="small" onClick={() => undo()}>
        Undo
      </button>
      <button type="button" class="small quiet" onClick={dismiss}>
        OK
      </button>
    </div>
  );
}
