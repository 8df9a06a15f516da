import { language, t } from "./language";
import { NewParty } from "./party/NewParty";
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
  if (url.pathname === "/party") return <NewParty key={visit} arcade={arcade} />;
  const wanted = joinOf(url);
  if (wanted) return <Play key={visit} arcade={arcade} wanted={wanted} />;
  if (url.pathname === "/") return <Home arcade={arcade} />;
  return (
    <Problem title={t("problem.nothing")} final>
      {t(/^\/[rp](\/|$)/.test(url.pathname) ? "problem.cut_link" : "problem.no_page")}
    </Problem>
  );
}

function SuspectedError() {
  const dismiss = () => {
    suspected.value = "";
  };
  return (
    <div class="notice toast" role="alert">
      <p>{t("problem.suspected", { error: suspected.value })}</p>
      <a href="/">{t("button.home")}</a>
      <button type="button" class="small" onClick={dismiss}>
        {t("button.carry_on")}
      </button>
    </div>
  );
}

function App() {
  useErrorBoundary(crash);
  if (crashed.value) return <Problem title={t("problem.crashed")}>{crashed.value}</Problem>;
  return (
    <>
      {loaded.value && <Screen arcade={loaded.value} />}
      {suspected.value && <SuspectedError />}
      <Announcements />
    </>
  );
}

language.subscribe((code) => {
  document.documentElement.lang = code;
});
watchForErrors();
allowSound();
render(<App />, document.getElementById("app") ?? document.body);
fetchArcade().then(
  (arcade) => {
    loaded.value = arcade;
  },
  () => crash(t("problem.no_server")),
);
