import type { Signal } from "@preact/signals";
import { t } from "../language";
import type { Arcade } from "../net/api";
import { parseNames, problemWith } from "./names";

type Props = { label: string; text: Signal<string>; rows: number; arcade: Arcade; needsTwo?: boolean };

/** A list of names to type or paste. Its form cannot be sent while the list has a problem. */
export function NameList({ label, text, rows, arcade, needsTwo }: Props) {
  const names = parseNames(text.value);
  const problem = problemWith(names, arcade.max_name_length);
  return (
    <div class="stack">
      <label>
        {label}
        <textarea
          ref={(field) => field?.setCustomValidity(needsTwo && names.length < 2 ? t("party.too_few") : problem)}
          rows={rows}
          value={text}
          spellcheck={false}
          onInput={(event) => {
            text.value = event.currentTarget.value;
          }}
        />
      </label>
      <p class={problem ? "fine loss" : "fine"} role="status">
        {problem || t("party.count", { n: names.length })}
      </p>
    </div>
  );
}
