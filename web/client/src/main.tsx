import "./style/index.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { type Arcade, fetchArcade } from "./net/api";
import { route, wishOf } from "./route";
import { Home } from "./screens/Home";
import { Play } from "./screens/Play";
import { allowSound } from "./sound";
import { LazyStudio } from "./studio/LazyStudio";
import { Announcements } from "./ui/announce";
import { Problem } from "./ui/Problem";
import { sentence } from "./ui/words";

const loaded = signal<Arcade | undefined>(undefined);
const crashed = signal("");

function crash(error: unknown): void {
  crashed.value ||= sentence((error instanceof Error && error.message) || String(error));
}

function Screen({ arcade }: { arcade: Arcade }) {
  const { url, visit } = route.value;
  if (url.pathname === "/studio") return <LazyStudio />;
  const wish = wishOf(url);
  return wish ? <Play key={visit} arcade={arcade} wish={wish} /> : <Home arcade={arcade} />;
}

function App() {
  useErrorBoundary(crash);
  if (crashed.value) return <Problem title="Oops! Something broke">{crashed.value}</Problem>;
  return (
    <>
      {loaded.value && <Screen arcade={loaded.value} />}
      <Announcements />
    </>
  );
}

addEventListener("error", (event) => crash(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => crash(event.reason));
allowSound();
render(<App />, document.getElementById("app") ?? document.body);
fetchArcade().then(
  (arcade) => {
    loaded.value = arcade;
  },
  () => crash("the server cannot be reached: check that it is running"),
);
