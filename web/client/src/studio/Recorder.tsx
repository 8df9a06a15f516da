import { useSignal } from "@preact/signals";
import { cameraStream } from "../camera/camera";
import { CameraChoice, CameraTrouble, Mirror } from "../camera/Mirror";
import { labelName } from "../ui/words";
import { catalogue, ENOUGH, gestures, reading, record, stopRecording, take, training, trying } from "./state";

const advice = {
  waiting: "",
  kept: "Turn a shape a little, or repeat a movement briskly",
  same: "Turn a shape a little, or repeat a movement briskly",
  unseen: "No hand in view",
  over: "",
};

function Progress() {
  if (!take.value) return null;
  const { label, count, kept, verdict } = take.value;
  return (
    <div class="stack">
      <p>
        <strong>{labelName(label)}:</strong> {count > 0 ? "get ready" : `${kept} of ${ENOUGH}`}
      </p>
      <progress aria-label="Pictures kept" value={kept} max={ENOUGH} />
      <p class="fine">{advice[verdict ?? "same"]}</p>
    </div>
  );
}

/** The mirror, and the form that records from it. */
export function Recorder() {
  const name = useSignal("");
  const stream = cameraStream();
  const { models = [], current = "" } = catalogue.value ?? {};
  const known = new Set([...(models[0]?.labels ?? []), ...gestures.value.map(({ label }) => label)]);
  const ready = stream !== undefined && !training.value?.running;
  const submit = (event: Event) => {
    event.preventDefault();
    if (take.value) void stopRecording();
    else if (ready) void record(name.value);
  };
  return (
    <form class="panel recorder" onSubmit={submit}>
      <h2>1. Record a gesture</h2>
      <div class={take.value ? "mirror live" : "mirror"}>
        {stream ? <Mirror stream={stream} reading={reading} /> : <div class="picture" />}
        {!!take.value?.count && <p class="countdown">{take.value.count}</p>}
      </div>
      <CameraTrouble buttons={false} need="Recording needs a camera." />
      <CameraChoice />
      {take.value ? (
        <Progress />
      ) : (
        <>
          <p class="fine">Read by {trying.value || current}</p>
          <label>
            Gesture
            <input
              required
              maxLength={64}
              list="known"
              placeholder="thumbs up"
              value={name}
              onInput={(event) => {
                name.value = event.currentTarget.value;
              }}
            />
          </label>
        </>
      )}
      <datalist id="known">
        {[...known].map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
      <button type="submit" aria-disabled={!take.value && !ready}>
        {take.value ? "Stop recording" : "Record"}
      </button>
    </form>
  );
}
