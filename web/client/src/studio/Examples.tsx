import { useEffect, useState } from "preact/hooks";
import { labelName, plural } from "../ui/words";
import { api, type Gesture } from "./api";
import { ClashNotice } from "./Clashes";
import { DeleteButton, singleClick } from "./Delete";
import { catalogue, correct, discard, ENOUGH, gestures, review } from "./state";

/** A picture that needs the token, which an img cannot send. */
function Example({
  label,
  file,
  number,
  corrected,
}: {
  label: string;
  file: string;
  number: number;
  corrected?: string;
}) {
  const [url, setUrl] = useState("");
  useEffect(() => {
    const loading = api.picture(label, file).then(URL.createObjectURL, () => "");
    void loading.then(setUrl);
    return () => void loading.then(URL.revokeObjectURL);
  }, [label, file]);
  const { clashes, doubtful } = review.value ?? {};
  const isDoubtful = [doubtful, ...(clashes ?? []).map(({ files }) => files)].some((files) =>
    files?.includes(`${label}/${file}`),
  );
  const others = new Set([
    ...gestures.value.map((other) => other.label),
    ...(catalogue.value?.models[0]?.labels ?? []),
  ]);
  others.delete(label);
  return (
    <li class={corrected ? "corrected" : isDoubtful ? "doubtful" : undefined}>
      <button
        type="button"
        aria-label={`Delete ${labelName(label)} ${number}`}
        onClick={singleClick(() => discard(label, file))}
      >
        {url && <img class="mirrored" src={url} alt="" />}
      </button>
      <select
        aria-label={`Label of ${labelName(label)} ${number}`}
        value={corrected ?? ""}
        onChange={(event) => correct(label, file, event.currentTarget.value)}
      >
        <option value="">{labelName(label)}</option>
        <option value="exclude">Exclude</option>
        {[...others].map((other) => (
          <option key={other} value={other}>
            {labelName(other)}
          </option>
        ))}
      </select>
    </li>
  );
}

function Shelf({ label, files, corrected }: Gesture) {
  const [shown, setShown] = useState(ENOUGH);
  return (
    <div class="stack">
      <div class="entry">
        <h3>
          {labelName(label)} <span class="fine">{plural(files.length, "example")}</span>
        </h3>
        <DeleteButton onDelete={() => discard(label)}>Delete all</DeleteButton>
      </div>
      {review.value?.moving?.includes(label) && <p class="fine">This will be taught as a movement.</p>}
      {review.value?.clashes
        ?.filter((clash) => clash.label === label)
        .map((clash) => (
          <ClashNotice key={clash.with} clash={clash} />
        ))}
      <ul class="examples">
        {files.slice(0, shown).map((file, i) => (
          <Example key={file} label={label} file={file} number={i + 1} corrected={corrected?.[file]} />
        ))}
      </ul>
      {files.length > shown && (
        <button type="button" class="small quiet" onClick={() => setShown(shown + ENOUGH)}>
          Show more
        </button>
      )}
    </div>
  );
}

export function Examples() {
  return (
    <section class="panel">
      <h2>2. Check the examples</h2>
      <p class="fine">
        {gestures.value.length > 0
          ? "Press a bad picture to delete it, or correct its label. A red border marks one that looks like another gesture."
          : "None yet. Invent a gesture, or record your own way of making a move, such as rock."}
      </p>
      {gestures.value.map((gesture) => (
        <Shelf key={gesture.label} {...gesture} />
      ))}
    </section>
  );
}
