// Checks that Kool A.I. played the move to which it committed before the count. The hash is computed
// in script because an insecure address has no crypto.subtle.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import type { Round } from "../net/view";

export type Verdict = "fair" | "broken";

/** There is no verdict on a round whose commitment this page never saw. */
export function verify(commitment: string | undefined, { seal, opponent }: Round): Verdict | undefined {
  if (!commitment) return undefined;
  if (seal?.move !== opponent) return "broken";
  return bytesToHex(sha256(utf8ToBytes(`${seal.move}:${seal.nonce}`))) === commitment ? "fair" : "broken";
}
