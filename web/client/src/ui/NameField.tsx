import type { Signal } from "@preact/signals";
import type { Arcade } from "../net/api";

type Props = { label: string; name: Signal<string>; arcade: Arcade; onChange?: () => void };

export function NameField({ label, name, arcade, onChange }: Props) {
  return (
    <label>
      {label}
      <input
        value={name}
        maxLength={arcade.max_name_length}
        placeholder="Optional"
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => {
          // Pasted text can bring invisible marks, which the server would refuse.
          name.value = event.currentTarget.value.replace(/[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, "");
        }}
        onChange={onChange}
      />
    </label>
  );
}
