// Perceives frames, away from the page's own thread. The logic is the server's, compiled from Go
// (../../perceiver), and the networks run on ONNX Runtime Web.
import "go/wasm_exec";
import type { InferenceSession } from "onnxruntime-web";
import type { Senses } from "../net/wire";
import type { Command, Frame, Observed, Report } from "./messages";

type Download = { url: string; size?: number };
type Network = { shape: readonly number[]; input: Uint8Array; run(): Promise<Uint8Array[]> };

/** The WebAssembly files, beside this one. build.js names them. */
declare const WASM: Record<"perceiver" | "cpu" | "gpu", Download>;
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const perceiver: {
  start(senses: Senses, players: number): string[];
  observe(frame: Frame, resolve: (answer: Observed) => void, reject: (error: string) => void): void;
};

// The first runs of a network are slow, and the page may be busy during any, so the quickest of these counts.
const TRIAL_RUNS = 4;

const networks = new Map<string, Network>();
Object.assign(globalThis, { networks });

const report = (message: Report) => postMessage(message);
const bytes = { loaded: 0, total: 0 };

async function download({ url, size }: Download): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(new URL(url, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${url} with status ${response.status}`);
  bytes.total += size ?? Number(response.headers.get("Content-Length"));
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes.loaded += chunk.length;
      controller.enqueue(chunk);
      report({ type: "progress", share: Math.min(1, bytes.loaded / bytes.total) });
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

async function startGo(): Promise<void> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await download(WASM.perceiver), go.importObject);
  void go.run(instance);
}

async function loadRuntime(gpu: boolean) {
  const binary = download(gpu ? WASM.gpu : WASM.cpu);
  const ort = await (gpu ? import("onnxruntime-web/webgpu") : import("onnxruntime-web/wasm"));
  Object.assign(ort.env.wasm, { wasmBinary: await binary, numThreads: 1 });
  ort.env.logLevel = "error";
  return ort;
}

let go: Promise<void> | undefined;
let runtime: ReturnType<typeof loadRuntime> | undefined;

function networkOf(ort: Awaited<ReturnType<typeof loadRuntime>>, session: InferenceSession): Network {
  const { name, shape } = session.inputMetadata[0] as { name: string; shape: readonly number[] };
  const input = new Uint8Array(shape.reduce((a, b) => a * b));
  const run = async () => {
    const outputs = await session.run({ [name]: new ort.Tensor("uint8", input, shape) });
    return session.outputNames.map((output) => {
      const values = outputs[output]?.data as Float32Array;
      return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    });
  };
  return { shape, input, run };
}

/** Loads what the senses need, and returns how long the slowest new network takes, in milliseconds. */
async function start(senses: Senses, players: number, gpu: boolean): Promise<number> {
  go ??= startGo();
  runtime ??= loadRuntime(gpu);
  await go;
  const names = perceiver.start(senses, players).filter((name) => !networks.has(name));
  const files = names.map(async (name) => ({ name, file: await download({ url: `../v1/networks/${name}.onnx` }) }));
  const [ort, ...loaded] = await Promise.all([runtime, ...files]);
  let slowest = 0;
  for (const { name, file } of loaded) {
    const options = { executionProviders: [gpu ? "webgpu" : "wasm"], logSeverityLevel: 3 as const };
    const network = networkOf(ort, await ort.InferenceSession.create(file, options));
    let quickest = Number.POSITIVE_INFINITY;
    for (let run = 0; run < TRIAL_RUNS; run++) {
      const began = performance.now();
      await network.run();
      quickest = Math.min(quickest, performance.now() - began);
    }
    slowest = Math.max(slowest, quickest);
    networks.set(name, network);
  }
  return slowest;
}

async function obey(command: Command): Promise<Report> {
  if (command.type === "start")
    return { type: "started", took: await start(command.senses, command.players, command.gpu) };
  const began = performance.now();
  const answer = await new Promise<Observed>((resolve, reject) => perceiver.observe(command, resolve, reject));
  return { type: "observed", ...answer, took: performance.now() - began };
}

let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Command>) => {
  queue = queue.then(() => obey(data)).then(report, (error) => report({ type: "failed", error: String(error) }));
};
