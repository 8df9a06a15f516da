import { useLayoutEffect } from "preact/hooks";
import { t } from "../language";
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
    <Dialog title={t("leave.title")} onClose={stay}>
      <p>{t(forfeits ? "leave.forfeit" : "leave.unsaved")}</p>
      <div class="row">
        <button type="button" onClick={stay}>
          {t("leave.stay")}
        </button>
        <button type="button" onClick={() => go(address, true)}>
          {t("leave.leave")}
        </button>
      </div>
    </Dialog>
  );
}
