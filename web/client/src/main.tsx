import "./style/index.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { crash, crashed, suspected, watchForErrors } from "./errors";
import { type Arcade, fetchArcade } from "./net/api";
import { joinOf, route } from "./route";
import { Home } from "./screens/Home";
import { Play } from "./screens/Play";
import { allowSound } from "./sound";
import { LazyStudio } from "./studio/LazyStudio";
import { Announcements } from "./ui/announce";
import { Problem } from "./ui/Problem";

const loaded = signal<Arcade | undefined>(undefined);

function Screen({ arcade }: { arcade: Arcade }) {
  const { url, visit } = route.value;
  if (url.pathname === "/studio") return <LazyStudio />;
  const wanted = joinOf(url);
  if (wanted) return <Play key={visit} arcade={arcade} wanted={wanted} />;
  if (url.pathname === "/") return <Home arcade={arcade} />;
  return (
    <Problem title="Nothing is here" final>
      {/^\/r(\/|$)/.test(url.pathname)
        ? "This room's link is cut short or mistyped. Ask your friend to send it again, or pick a game at Home."
        : "There is no page at this address. Pick a game at Home."}
    </Problem>
  );
}

function SuspectedError() {
  const dismiss = () => {
    suspected.value = "";
  };
  return (
    <div class="notice toast" role="alert">
      <p>
        Something broke: {suspected} If the game is stuck, go <a href="/">Home</a>.
      </p>
      <button type="button" class="small" onClick={dismiss}>
        Carry on
      </button>
    </div>
  );
}

function App() {
  useErrorBoundary(crash);
  if (crashed.value) return <Problem title="Oops! Something broke">{crashed.value}</Problem>;
  return (
    <>
      {loaded.value && <Screen arcade={loaded.value} />}
      {suspected.value && <SuspectedError />}
      <Announcements />
    </>
  );
}

watchForErrors();
allowSound();
render(<App />, document.getElementById("app") ?? document.body);
fetchArcade().then(
  (arcade) => {
    loaded.value = arcade;
  },
  () => crash("the server cannot be reached: check that it is running"),
);
