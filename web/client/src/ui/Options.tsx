import type { ComponentChildren } from "preact";

type Props<T> = { legend: string; options: [T, ComponentChildren][]; value: T; onPick(value: T): void; class?: string };

/** One choice among a few, as radio buttons that look like keys. */
export function Options<T>({ legend, options, value, onPick, class: extra = "" }: Props<T>) {
  return (
    <fieldset class={`options ${extra}`}>
      <legend>{legend}</legend>
      {options.map(([option, text]) => (
        <label key={option} class={option === value ? "chosen" : ""}>
          <input type="radio" name={legend} checked={option === value} onChange={() => onPick(option)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
