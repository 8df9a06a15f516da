import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { announce } from "./announce";

function QRCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    return { size, path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
  }, [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      shape-rendering="crispEdges"
      role="img"
      aria-label="QR code of the link"
    >
      <path d={path} />
    </svg>
  );
}

/** A room's link, to copy or to scan. */
export function Invitation({ link }: { link: string }) {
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
    announce("The link is copied.");
  }

  return (
    <div class="invitation">
      <QRCode text={link} />
      <div class="stack">
        <label>
          Send your friend this link
          <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <button type="button" class="small" onClick={copy}>
          {copied ? "Copied!" : "Copy link"}
        </button>
        {/^(localhost|127\..*|\[::1\])$/.test(new URL(link).hostname) && (
          <p class="fine">
            This link works on this computer only. Start the server with --lan for a friend on your network.
          </p>
        )}
      </div>
    </div>
  );
}
