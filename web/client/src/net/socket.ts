// A websocket that comes back by itself, and never queues pictures.
import { signal } from "@preact/signals";
import { PICTURE_HEADER, type Request, type ServerEvent } from "./protocol";

export type Listener = {
  /** Called for the first connection and each one after it. */
  onOpen?(): void;
  /** Called when one is lost, or cannot be made. */
  onClose?(): void;
  onEvent(event: ServerEvent): void;
  onPicture?(jpeg: Blob): void;
};

const PING_EVERY = 2000;
// A change of network leaves a socket open but dead. Giving up after five pings leaves most of the
// 30 s for which a seat is kept.
const MAX_UNANSWERED = 5;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 3000;

export class Socket {
  readonly online = signal(false);
  /** The quickest of the last few round trips, in milliseconds. */
  roundTrip = 0;

  private socket: WebSocket | undefined;
  private trips: number[] = [];
  private unanswered = 0;
  private retry = FIRST_RETRY;
  private reopening = 0;
  private readonly pinging = setInterval(() => this.ping(), PING_EVERY);

  constructor(
    private readonly address: string,
    private readonly listener: Listener,
  ) {
    this.open();
  }

  send(request: Request): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  /** Whether a picture sent now would leave at once. */
  get clear(): boolean {
    return this.socket?.readyState === WebSocket.OPEN && this.socket.bufferedAmount === 0;
  }

  sendBinary(kind: number, body: Uint8Array, time: number): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    const message = new Uint8Array(PICTURE_HEADER + body.length);
    message[0] = kind;
    new DataView(message.buffer).setFloat64(1, Math.max(0, time));
    message.set(body, PICTURE_HEADER);
    this.socket.send(message);
  }

  close(): void {
    clearInterval(this.pinging);
    clearTimeout(this.reopening);
    this.disconnect();
  }

  private open(): void {
    const socket = new WebSocket(new URL(this.address, location.origin).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.unanswered = 0;
    socket.binaryType = "arraybuffer";
    socket.onclose = () => this.reopen();
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => this.receive(data);
    socket.onopen = () => {
      this.online.value = true;
      this.listener.onOpen?.();
      this.ping();
    };
  }

  private disconnect(): void {
    const socket = this.socket;
    this.socket = undefined;
    this.online.value = false;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    // Closing a socket that is still connecting would log an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  private reopen(): void {
    this.disconnect();
    this.reopening = setTimeout(() => this.open(), this.retry * (0.5 + Math.random()));
    this.retry = Math.min(2 * this.retry, SLOWEST_RETRY);
    this.listener.onClose?.();
  }

  private ping(): void {
    if (!this.socket) return;
    if (this.unanswered++ < MAX_UNANSWERED) this.send({ type: "ping", time: performance.now() });
    else this.reopen();
  }

  private receive(data: string | ArrayBuffer): void {
    this.unanswered = 0;
    if (typeof data !== "string") {
      this.listener.onPicture?.(new Blob([data.slice(PICTURE_HEADER)], { type: "image/jpeg" }));
      return;
    }
    const event: ServerEvent = JSON.parse(data);
    if (event.type !== "pong") {
      this.listener.onEvent(event);
      return;
    }
    this.retry = FIRST_RETRY;
    this.trips = [...this.trips.slice(-4), performance.now() - (event.time ?? 0)];
    this.roundTrip = Math.min(...this.trips);
  }
}
