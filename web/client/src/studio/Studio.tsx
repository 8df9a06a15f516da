// The page on which the server's owner teaches it gestures.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { closeCamera, openCamera } from "../camera/camera";
import { route } from "../route";
import { Bar } from "../ui/Bar";
import { setToken, takeTokenFromAddress, token } from "./api";
import { UndoNotice } from "./Delete";
import { Examples } from "./Examples";
import { Models } from "./Models";
import { Recorder } from "./Recorder";
import { catalogue, enter, followModels, problem, readCamera, reviewExamples, take } from "./state";
import { Trainer } from "./Trainer";

function Door() {
  const typed = useSignal("");
  const submit = (event: Event) => {
    event.preventDefault();
    setToken(typed.value.trim());
  };
  return (
    <form class="panel door" onSubmit={submit}>
      <h2>For the arcade's owner</h2>
      <p class="fine">Open the studio link that the server printed when it started, or enter its token.</p>
      <label>
        Token
        <input
          type="password"
          required
          pattern="[ -~]+"
          value={typed}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
      </label>
      <button type="submit">Enter</button>
    </form>
  );
}

function Floor() {
  useEffect(followModels, []);
  useEffect(reviewExamples, []);
  useEffect(() => {
    void openCamera();
    const stop = readCamera();
    return () => {
      stop();
      closeCamera();
      take.value = undefined;
    };
  }, []);
  return (
    <div class="floor">
      <UndoNotice />
      <Recorder />
      <div class="steps">
        <Examples />
        <Trainer />
        <Models />
      </div>
    </div>
  );
}

export function Studio() {
  // Opening a link that differs only after its # does not load the page again, but is a new visit.
  useEffect(takeTokenFromAddress, [route.value.visit]);
  useEffect(() => {
    return token.subscribe((value) => {
      catalogue.value = undefined;
      if (value) void enter();
    });
  }, []);
  const dismiss = () => {
    problem.value = "";
    if (token.value && !catalogue.value) void enter();
  };
  return (
    <div class="screen studio">
      <Bar title="Studio" />
      <main>
        {problem.value && (
          <div class="notice" role="alert">
            <p>{problem}</p>
            <button type="button" class="small" onClick={dismiss}>
              OK
            </button>
          </div>
        )}
        {!token.value && <Door />}
        {token.value && catalogue.value && <Floor />}
      </main>
    </div>
  );
}
