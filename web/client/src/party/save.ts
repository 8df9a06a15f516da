/** Saves a party's results as a file. The byte order mark tells Excel that it is UTF-8. */
export function saveCSV(csv: string): void {
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "handplay-party.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
