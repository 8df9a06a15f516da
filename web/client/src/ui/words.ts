/** Capitalises each word, and leaves the capitals that were typed, as in McKay. */
export function titleCase(text: string): string {
  return text.replace(/(^|[\s-])\p{Ll}/gu, (start) => start.toUpperCase());
}

const labelNames = new Map([
  ["none", "Nothing"],
  ["open", "Eyes open"],
]);

export function labelName(label: string): string {
  return labelNames.get(label) ?? titleCase(label.replaceAll("_", " "));
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes a sentence of one of the server's messages, which start small and have no full stop. */
export function sentence(text: string): string {
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");
}
