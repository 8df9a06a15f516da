// Just enough of a browser for the client's logic to run in Node. A test imports it first.
class FakeStorage extends Map {
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, value) => this.set(key, value);
}

/** The websockets that have been opened, the latest last. */
export const sockets = [];

class FakeWebSocket {
  static CONNECTING = 0;
  static OPEN = 1;
  readyState = 0;
  bufferedAmount = 0;
  sent = [];

  constructor() {
    sockets.push(this);
  }
  accept() {
    this.readyState = 1;
    this.onopen();
  }
  receive(event) {
    this.onmessage({ data: JSON.stringify(event) });
  }
  send(data) {
    this.sent.push(typeof data === "string" ? JSON.parse(data) : data);
  }
  close() {
    this.readyState = 3;
  }
  /** The messages of one type that have been sent. */
  sentOf(type) {
    return this.sent.filter((message) => message.type === type);
  }
}

const fakes = {
  window: globalThis,
  location: new URL("http://127.0.0.1:8080/"),
  history: { state: null, pushState() {}, replaceState() {} },
  localStorage: new FakeStorage(),
  sessionStorage: new FakeStorage(),
  navigator: { languages: ["en-GB"] },
  addEventListener() {},
  WebSocket: FakeWebSocket,
};
for (const [name, value] of Object.entries(fakes)) Object.defineProperty(globalThis, name, { value });
