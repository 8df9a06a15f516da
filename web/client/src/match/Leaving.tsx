import { useLayoutEffect } from "preact/hooks";
import { go, guard, leavingFor } from "../route";
import { Dialog } from "../ui/Dialog";

/** While it is drawn, Back and Home ask before they leave the match. */
export function Leaving({ forfeits }: { forfeits: boolean }) {
  useLayoutEffect(guard, []);
  const address = leavingFor.value;
  if (!address) return null;
  const stay = () => {
    leavingFor.value = undefined;
  };
  return (
    <Dialog title="Leave the match?" onClose={stay}>
      <p>{forfeits ? "The other player will win." : "It will not be saved."}</p>
      <div class="row">
        <button type="button" onClick={stay}>
          Stay
        </button>
        <button type="button" onClick={() => go(address, true)}>
          Leave
        </button>
      </div>
    </Dialog>
  );
}
