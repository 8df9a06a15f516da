import { useSignal } from "@preact/signals";
import { sentence } from "../ui/words";
import { ClashNotice, Replaced } from "./Clashes";
import { Comparison } from "./Comparison";
import { catalogue, gestures, stopTraining, train, training } from "./state";

/** The first of mine, mine-2, mine-3 and so on that no model has. */
function freeName(taken: string[]): string {
  for (let n = 1; ; n++) {
    const name = n === 1 ? "mine" : `mine-${n}`;
    if (!taken.includes(name)) return name;
  }
}

export function Trainer() {
  const name = useSignal("");
  const picked = useSignal("");
  const { models = [], current = "" } = catalogue.value ?? {};
  const bases = models.filter(({ input }) => input === "posture").map((model) => model.name);
  const base = [picked.value, current].find((choice) => bases.includes(choice)) ?? bases[0] ?? "";
  const free = freeName(models.map((model) => model.name));
  const run = training.value;
  const ready = gestures.value.length > 0;
  const submit = (event: Event) => {
    event.preventDefault();
    if (run?.running) void stopTraining();
    else if (ready) void train(name.value.trim() || free, base);
  };
  return (
    <form class="panel" onSubmit={submit}>
      <h2>3. Train</h2>
      {run?.running ? (
        <div class="stack">
          <p>{run.stage}...</p>
          <progress aria-label="Training" value={run.done} max={run.total || 1} />
        </div>
      ) : (
        <div class="row">
          <label>
            Model name
            <input
              maxLength={64}
              placeholder={free}
              value={name}
              onInput={(event) => {
                name.value = event.currentTarget.value;
              }}
            />
          </label>
          <label>
            Start from
            <select
              value={base}
              onChange={(event) => {
                picked.value = event.currentTarget.value;
              }}
            >
              {bases.map((choice) => (
                <option key={choice}>{choice}</option>
              ))}
            </select>
          </label>
        </div>
      )}
      <Replaced />
      <button type="submit" aria-disabled={!run?.running && !ready}>
        {run?.running ? "Stop training" : "Train"}
      </button>
      {run?.clashes?.map((clash, i) => (
        <ClashNotice key={i} clash={clash} />
      ))}
      {run?.error && !run.clashes && (
        <p class="loss" role="alert">
          {sentence(run.error)}
        </p>
      )}
      {run?.outcome && <Comparison name={run.name ?? ""} outcome={run.outcome} />}
    </form>
  );
}
