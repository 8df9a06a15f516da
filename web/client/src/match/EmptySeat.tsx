import { t } from "../language";
import type { Arcade } from "../net/api";
import type { Room } from "../net/protocol";
import { go, matchAddress, roomAddress } from "../route";
import { Invitation } from "../ui/Invitation";

/** How to fill the other seat: send the room's link, or look for another stranger. */
export function EmptySeat({ arcade, room }: { arcade: Arcade; room: Room }) {
  if (room.opponent === "friend")
    return <Invitation arcade={arcade} address={roomAddress(room.name)} label={t("invite.send")} />;
  return (
    <button type="button" onClick={() => go(matchAddress({ game: room.game, opponent: "stranger" }))}>
      {t("lobby.find")}
    </button>
  );
}
