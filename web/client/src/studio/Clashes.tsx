// Lessons that cannot be told from another gesture, and the choice to replace that gesture.
import { labelName } from "../ui/words";
import type { Clash } from "./api";
import { replaced } from "./state";

export function ClashNotice({ clash }: { clash: Clash }) {
  const replace = () => {
    replaced.value = [...replaced.value, clash.with];
  };
  return (
    <div class="notice" role="alert">
      <p>
        {labelName(clash.label)} clashes with {labelName(clash.with)}, and will be refused: {clash.why}. Delete it, and
        record another shape or a brisk movement.
      </p>
      {clash.known && !replaced.value.includes(clash.with) && (
        <button type="button" class="small danger" onClick={replace}>
          Replace {labelName(clash.with)}
        </button>
      )}
    </div>
  );
}

export function Replaced() {
  const keep = () => {
    replaced.value = [];
  };
  if (replaced.value.length === 0) return null;
  return (
    <div class="notice">
      <p>The new model may no longer read {replaced.value.map(labelName).join(" or ")}.</p>
      <button type="button" class="small" onClick={keep}>
        Do not replace
      </button>
    </div>
  );
}
