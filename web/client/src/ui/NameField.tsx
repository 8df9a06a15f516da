import type { Signal } from "@preact/signals";
import { t } from "../language";
import type { Arcade } from "../net/api";
import { visible } from "./words";

type Props = { label: string; name: Signal<string>; arcade: Arcade; required?: boolean; onChange?: () => void };

export function NameField({ label, name, arcade, required, onChange }: Props) {
  return (
    <label>
      {label}
      <input
        value={name}
        maxLength={arcade.max_name_length}
        placeholder={required ? undefined : t("choose.optional")}
        required={required}
        dir="auto"
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => {
          name.value = visible(event.currentTarget.value);
        }}
        onChange={onChange}
      />
    </label>
  );
}
