import { labelName, plural } from "../ui/words";
import type { Model } from "./api";
import { DeleteButton } from "./Delete";
import { catalogue, deleteModel, switchTo, trying } from "./state";

/** When and from what a model was made, and how it did on the examples that were held out. */
function history({ date, provenance }: Model): string {
  const { base, adopted, sources = [], examples = {}, held_out: test } = provenance ?? {};
  const total = Object.values(examples).reduce((a, b) => a + b, 0);
  return [
    date,
    (base || adopted) && `from ${base || adopted}`,
    total > 0 && `${plural(total, "example")} of ${plural(sources.length, "source")}`,
    test && `${test.right} of ${test.of} held out were right${test.optimistic ? " (same source)" : ""}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function Entry({ model, current }: { model: Model; current: string }) {
  const { name, labels = [], moving = [], problem } = model;
  const inUse = name === current;
  const tryIt = () => {
    trying.value = name;
    document.querySelector(".mirror")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <li class="entry">
      <div>
        <h3>{name}</h3>
        <p class={problem ? "fine loss" : "fine"}>
          {problem ??
            [...labels, ...moving]
              .filter((label) => label !== "none")
              .map(labelName)
              .join(", ")}
        </p>
        <p class="fine">{history(model)}</p>
      </div>
      {!problem && (
        <>
          <button
            type="button"
            class="small quiet"
            aria-label={`Try ${name}`}
            aria-pressed={name === (trying.value || current)}
            onClick={tryIt}
          >
            Try
          </button>
          <button
            type="button"
            class={inUse ? "small used" : "small"}
            aria-label={inUse ? `In use: ${name}` : `Switch to ${name}`}
            onClick={() => switchTo(name)}
          >
            {inUse ? "In use" : "Switch"}
          </button>
        </>
      )}
      {!inUse && name !== "builtin" && (
        <DeleteButton label={`Delete ${name}`} onDelete={() => deleteModel(name)}>
          Delete
        </DeleteButton>
      )}
    </li>
  );
}

export function Models() {
  const { models = [], current = "" } = catalogue.value ?? {};
  return (
    <section class="panel">
      <h2>4. Try it, then switch</h2>
      <p class="fine">Trying changes only your mirror. Switching changes every game at once.</p>
      <ul class="stack">
        {models.map((model) => (
          <Entry key={model.name} model={model} current={current} />
        ))}
      </ul>
    </section>
  );
}
