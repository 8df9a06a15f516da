import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../language";
import type { Arcade } from "../net/api";
import { announce } from "./announce";

function QRCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    return { size, path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges" role="img" aria-label={t("invite.qr")}>
      <path d={path} />
    </svg>
  );
}

/** A room's link, to copy or to scan. */
export function Invitation({ arcade, address, label }: { arcade: Arcade; address: string; label: string }) {
  const link = (arcade.public_url || location.origin).replace(/\/$/, "") + address;
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    field.current?.select();
    // An insecure address has no clipboard object, only the older command.
    const done = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (!done && !document.execCommand("copy")) return;
    setCopied(true);
    announce(t("invite.copied_spoken"));
  }

  return (
    <div class="invitation">
      <QRCode text={link} />
      <div class="stack">
        <label>
          {label}
          <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <button type="button" class="small" onClick={copy}>
          {t(copied ? "invite.copied" : "invite.copy")}
        </button>
        {/^(localhost|127\..*|\[::1\])$/.test(new URL(link).hostname) && <p class="fine">{t("invite.local")}</p>}
      </div>
    </div>
  );
}
