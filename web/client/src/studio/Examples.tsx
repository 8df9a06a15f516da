import { useEffect, useState } from "preact/hooks";
import { labelName, plural } from "../ui/words";
import { api, type Gesture } from "./api";
import { DeleteButton, singleClick } from "./Delete";
import { discard, ENOUGH, gestures } from "./state";

/** A picture that needs the token, which an img cannot send. */
function Example({ label, file, number }: { label: string; file: string; number: number }) {
  const [url, setUrl] = useState("");
  useEffect(() => {
    const loading = api.picture(label, file).then(URL.createObjectURL, () => "");
    void loading.then(setUrl);
    return () => void loading.then(URL.revokeObjectURL);
  }, [label, file]);
  return (
    <li>
      <button
        type="button"
        aria-label={`Delete ${labelName(label)} ${number}`}
        onClick={singleClick(() => discard(label, file))}
      >
        {url && <img class="mirrored" src={url} alt="" />}
      </button>
    </li>
  );
}

function Shelf({ label, files }: Gesture) {
  const [shown, setShown] = useState(ENOUGH);
  return (
    <div class="stack">
      <div class="entry">
        <h3>
          {labelName(label)} <span class="fine">{plural(files.length, "example")}</span>
        </h3>
        <DeleteButton onDelete={() => discard(label)}>Delete all</DeleteButton>
      </div>
      <ul class="examples">
        {files.slice(0, shown).map((file, i) => (
          <Example key={file} label={label} file={file} number={i + 1} />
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
          ? "Press a bad picture to delete it."
          : "None yet. Invent a gesture, or record your own way of making a move, such as rock."}
      </p>
      {gestures.value.map((gesture) => (
        <Shelf key={gesture.label} {...gesture} />
      ))}
    </section>
  );
}
