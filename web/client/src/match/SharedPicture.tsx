// The picture of a camera that two players share: live, or the frame that decided the round.
import { useLayoutEffect, useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { Mirror } from "../camera/Mirror";
import { Skeleton } from "../camera/Skeleton";
import { t } from "../language";
import type { Round } from "../net/view";
import { labelName } from "../ui/words";
import type { Session } from "./session";
import type { Snapshot } from "./snapshots";

const SIDES = ["you", "opponent"] as const;

function DecidingFrame({ snapshot: { picture, hands }, round }: { snapshot: Snapshot; round: Round }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext("2d")?.drawImage(picture, 0, 0), [picture]);
  const aspect = picture.width / picture.height;
  return (
    <div class="picture deciding" style={{ "--aspect": aspect }} role="img" aria-label={t("round.deciding")}>
      <div class="mirrored">
        <canvas ref={canvas} width={picture.width} height={picture.height} />
        {SIDES.map((side, seat) => (
          <div key={side} class={side}>
            <Skeleton hands={hands.slice(seat, seat + 1).filter((each) => !!each)} aspect={aspect} />
          </div>
        ))}
      </div>
      <div class="signs">
        {SIDES.map((side) => (
          <p key={side} class={`sign ${side}`}>
            <Sprite of={hand(round[side])} />
            {labelName(round[side])}
          </p>
        ))}
      </div>
    </div>
  );
}

export function SharedPicture({
  stream,
  session,
  pointer,
}: {
  stream: MediaStream;
  session: Session;
  pointer: boolean;
}) {
  const reveal = session.reveal.value;
  return (
    <div class="shared-picture">
      <Mirror stream={stream} reading={session.camera.reading} pointer={pointer} />
      {reveal?.snapshot && <DecidingFrame snapshot={reveal.snapshot} round={reveal.round} />}
    </div>
  );
}
