import { useState } from "preact/hooks";
import { t } from "../language";
import type { Arcade } from "../net/api";
import type { Room, Settings } from "../net/protocol";
import { GameOptions, GameShelf, settingsFor } from "../screens/GameOptions";
import { Dialog } from "../ui/Dialog";
import type { Session } from "./session";

type Props = { arcade: Arcade; room: Room; session: Session };

function Choice({ arcade, room, session, onClose }: Props & { onClose(): void }) {
  const [settings, setSettings] = useState<Settings>({ game: room.game, level: room.level, format: room.format });
  const games = arcade.games.filter((game) => room.opponent !== "local" || game.same_screen);
  const game = games.find(({ name }) => name === settings.game);
  if (!game) return null;
  const change = (changed: Settings) => setSettings({ ...settings, ...changed });
  const confirm = () => {
    session.changeSettings(settingsFor(game, room.opponent, settings));
    onClose();
  };
  return (
    <Dialog title={t("change.title")} onClose={onClose}>
      <GameShelf games={games} value={game} onPick={({ name }) => change({ game: name, format: undefined })} />
      <GameOptions game={game} opponent={room.opponent} settings={settings} onChange={change} />
      <div class="row">
        <button type="button" onClick={confirm}>
          {t("change.confirm")}
        </button>
        <button type="button" onClick={onClose}>
          {t("button.cancel")}
        </button>
      </div>
    </Dialog>
  );
}

/** Changes the room's game or its options, between matches. Its link stays the same. */
export function ChangeGame(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("change.title")}
      </button>
      {open && <Choice {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
