// Uncaught errors. The page's own end it; those of extensions and other scripts must not.
import { signal } from "@preact/signals";
import { sentence } from "./ui/words";

/** What broke the page. */
export const crashed = signal("");
/** An error that may or may not be the page's. Play goes on. */
export const suspected = signal("");

const describe = (error: unknown) => sentence((error instanceof Error && error.message) || String(error));

export function crash(error: unknown): void {
  crashed.value ||= describe(error);
}

function handleUncaught(error: unknown, file = ""): void {
  const origin = `${file} ${error instanceof Error ? error.stack : ""}`;
  // A browser hides the details of another origin's error behind this message.
  const foreign = /\w:\/\//.test(origin.replaceAll(`${location.origin}/`, "")) || error === "Script error.";
  if (foreign) return;
  if (origin.includes(`${location.origin}/assets/`)) crash(error);
  else suspected.value = describe(error);
}

export function watchForErrors(): void {
  addEventListener("error", (event) => handleUncaught(event.error ?? event.message, event.filename));
  addEventListener("unhandledrejection", (event) => handleUncaught(event.reason));
}
