// The page's side of the worker that perceives: starts it, feeds it, and judges whether it is fast enough.
import { signal } from "@preact/signals";
import type { Senses } from "../net/wire";
import type { Command, Frame, Observed, Report } from "./messages";

// The time for a frame at 15 a second, in milliseconds, and the number of frames that are averaged.
const FRAME_TIME = 1000 / 15;
const AVERAGED = 30;
// A frame of a throw costs about this share of the slowest network, which does not run on every frame.
const FRAME_SHARE = 0.75;

type Adapter = { info?: { isFallbackAdapter?: boolean } };

/** Whether there is WebGPU on real hardware. */
async function hasGPU(): Promise<boolean> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<Adapter | null> } };
  const adapter = await gpu?.requestAdapter().catch(() => null);
  return !!adapter && !adapter.info?.isFallbackAdapter;
}

function newWorker(server: string): Worker {
  const url = new URL("/sdk/worker.js", server);
  // A worker's script must be of the page's own origin, but it may import one that is not.
  const script = new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  return new Worker(url.origin === location.origin ? url : URL.createObjectURL(script), { type: "module" });
}

export class Perceiver {
  /** A slow one still works. */
  readonly state = signal<"loading" | "ready" | "slow" | "failed">("loading");
  readonly progress = signal(0);
  error = "";

  private worker: Worker | undefined;
  private gpu: boolean | undefined;
  private wanted = { senses: {} as Senses, players: 1 };
  /** For each command that the worker has yet to answer. */
  private awaited: ((report: Report) => void)[] = [];
  private meanTime = 0;

  constructor(private readonly server: string) {}

  get idle(): boolean {
    return this.awaited.length === 0 && (this.state.peek() === "ready" || this.state.peek() === "slow");
  }

  /** Loads what some senses need, and forgets what was being tracked. */
  async start(senses: Senses, players: number): Promise<void> {
    const wanted = { senses, players };
    this.wanted = wanted;
    this.state.value = "loading";
    this.gpu ??= await hasGPU();
    const report = await this.ask({ type: "start", ...wanted, gpu: this.gpu });
    this.meanTime = 0;
    if (this.wanted !== wanted) return;
    if (report.type === "started" && FRAME_SHARE * report.took < FRAME_TIME) this.state.value = "ready";
    else this.fallBack(report);
  }

  async observe(frame: Frame): Promise<Observed | undefined> {
    const report = await this.ask({ type: "observe", ...frame }, [frame.pixels.buffer]);
    // One long pause, as when the tab was hidden, says little.
    if (report.type === "observed") this.meanTime += (Math.min(report.took, 4 * FRAME_TIME) - this.meanTime) / AVERAGED;
    if (report.type !== "observed" || this.meanTime > FRAME_TIME) this.fallBack(report);
    return report.type === "observed" ? report : undefined;
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.awaited = [];
  }

  /** Goes from WebGPU to WebAssembly, or says that this is as good as it gets. */
  private fallBack(report: Report): void {
    if (this.gpu || report.type === "failed") this.close();
    if (this.gpu) {
      this.gpu = false;
      void this.start(this.wanted.senses, this.wanted.players);
      return;
    }
    if (report.type === "failed") this.error = report.error;
    this.state.value = report.type === "failed" ? "failed" : "slow";
  }

  private ask(command: Command, transfer: Transferable[] = []): Promise<Report> {
    return new Promise<Report>((resolve) => {
      this.worker ??= this.open();
      this.awaited.push(resolve);
      this.worker.postMessage(command, transfer);
    }).catch((error) => ({ type: "failed", error: String(error) }));
  }

  private open(): Worker {
    const worker = newWorker(this.server);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.type === "progress") this.progress.value = Math.round(100 * data.share) / 100;
      else this.awaited.shift()?.(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const report: Report = { type: "failed", error: event.message || "the worker could not be loaded" };
      for (const resolve of this.awaited.splice(0)) resolve(report);
    };
    return worker;
  }
}
