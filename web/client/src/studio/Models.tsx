import { labelName } from "../ui/words";
import type { Model } from "./api";
import { DeleteButton } from "./Delete";
import { catalogue, deleteModel, switchTo, trying } from "./state";

function Entry({ model: { name, labels = [], problem }, current }: { model: Model; current: string }) {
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
            labels
              .filter((label) => label !== "none")
              .map(labelName)
              .join(", ")}
        </p>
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
