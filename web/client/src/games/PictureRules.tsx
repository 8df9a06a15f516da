import type { ComponentChildren } from "preact";

/** Rules as rows of pictures, each with a few words. */
export function PictureRules({ rows }: { rows: Record<string, ComponentChildren> }) {
  return (
    <ul class="picture-rules">
      {Object.entries(rows).map(([words, pictures]) => (
        <li key={words}>
          {pictures}
          <span>{words}</span>
        </li>
      ))}
    </ul>
  );
}
