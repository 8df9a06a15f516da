// The pieces that tic-tac-toe is played with. A player's own picture never leaves this browser.

import { useState } from "preact/hooks";
import { Sprite } from "../art/pixels";
import { tokens } from "../art/things";
import { t } from "../language";
import type { Side } from "../net/view";
import { stored } from "../stored";
import { Options } from "../ui/Options";

const OWN = "own";
// The side of a stored picture in pixels: sharp on the board, and small in storage.
const SIDE = 192;
const MAX_BYTES = 30e6;

const chosen = { you: stored("token", "cross"), opponent: stored("second-token", "nought") };
const pictures = { you: stored("token-picture", ""), opponent: stored("second-token-picture", "") };

export function Token({ side, sameScreen }: { side: Side; sameScreen: boolean }) {
  let name = side === "you" || sameScreen ? chosen[side].value : "nought";
  if (name === OWN && pictures[side].value) return <img class="sprite own" src={pictures[side].value} alt="" />;
  if (side === "opponent" && name === chosen.you.value) name = name === "nought" ? "cross" : "nought";
  return <Sprite of={tokens[name as keyof typeof tokens] ?? tokens.star} />;
}

async function thumbnail(file: File): Promise<string> {
  const url = URL.createObjectURL(file);
  try {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const side = Math.min(image.width, image.height);
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    canvas
      .getContext("2d")
      ?.drawImage(image, (image.width - side) / 2, (image.height - side) / 2, side, side, 0, 0, SIDE, SIDE);
    return canvas.toDataURL();
  } finally {
    URL.revokeObjectURL(url);
  }
}

export function TokenChoice({ side, legend }: { side: Side; legend: string }) {
  const [problem, setProblem] = useState("");

  async function setPicture(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_BYTES) return setProblem(t("token.too_large", { file: file.name, megabytes: MAX_BYTES / 1e6 }));
    try {
      pictures[side].value = await thumbnail(file);
      chosen[side].value = OWN;
      setProblem("");
    } catch {
      setProblem(t("token.unreadable", { file: file.name }));
    }
  }

  const offered = Object.entries(tokens).map(([name, drawing]) => ({ name, picture: <Sprite of={drawing} /> }));
  if (pictures[side].value)
    offered.push({ name: OWN, picture: <img class="sprite own" src={pictures[side].value} alt="" /> });
  return (
    <div class="stack">
      <Options
        legend={legend}
        class="tokens"
        value={chosen[side].value}
        onPick={(name) => {
          chosen[side].value = name;
        }}
        options={offered.map(({ name, picture }) => [
          name,
          <span key={name} role="img" aria-label={t("token.name", { token: name })}>
            {picture}
          </span>,
        ])}
      />
      <label class="fine">
        {t("token.picture")}
        <input type="file" accept="image/*" onChange={(event) => setPicture(event.currentTarget.files?.[0])} />
      </label>
      {problem && (
        <p class="notice" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
