// Video between two players: directly over WebRTC, or as small pictures through the server while
// there is no direct link.
import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { cameraStream } from "../camera/camera";
import { capture, toJPEG } from "../camera/capture";
import { MAX_RELAYED_BYTES, PICTURE_HEADER, RELAYED, type Signal } from "./protocol";
import type { Socket } from "./socket";

// How long the direct link gets to connect before pictures go through the server.
const CONNECT_TIMEOUT = 3000;
const RELAY_RATE = 8;
// The picture is shown small, and the uplink is needed for the frames that decide the game.
const VIDEO_LIMITS = { scaleResolutionDownBy: 2, maxFramerate: 15, maxBitrate: 400_000 };

type LinkOptions = { link: number; offers: boolean; iceServers: RTCIceServer[]; veiled: ReadonlySignal<boolean> };

export class Peer {
  /** The other player's video while the direct link is up. */
  readonly direct = signal<MediaStream | undefined>(undefined);
  /** The address of the last picture relayed from the other player. */
  readonly relayed = signal("");

  private readonly connection: RTCPeerConnection | undefined;
  private readonly sender = signal<RTCRtpSender | undefined>(undefined);
  private readonly timedOut = signal(false);
  private readonly stops: (() => void)[];
  private steps = Promise.resolve();

  constructor(
    private readonly socket: Socket,
    private readonly options: LinkOptions,
  ) {
    this.connection = this.connect();
    const timer = setTimeout(() => {
      this.timedOut.value = true;
    }, CONNECT_TIMEOUT);
    this.stops = [() => clearTimeout(timer), effect(() => this.transmit()), effect(() => this.relay())];
    if (options.offers) {
      this.step(async (connection) => {
        this.sender.value = connection.addTransceiver("video").sender;
        await this.describe(connection);
      });
    }
  }

  handleSignal({ link, description, candidate }: Signal): void {
    if (link !== this.options.link) return;
    this.step(async (connection) => {
      if (candidate) await connection.addIceCandidate(candidate);
      if (description) await connection.setRemoteDescription(description);
      const [video] = connection.getTransceivers();
      if (description?.type !== "offer" || !video) return;
      video.direction = "sendrecv";
      this.sender.value = video.sender;
      await this.describe(connection);
    });
  }

  show(jpeg: Blob | undefined): void {
    const old = this.relayed.peek();
    this.relayed.value = jpeg ? URL.createObjectURL(jpeg) : "";
    setTimeout(() => URL.revokeObjectURL(old), CONNECT_TIMEOUT); // it may still be loading
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.connection?.close();
    this.show(undefined);
  }

  private connect(): RTCPeerConnection | undefined {
    let connection: RTCPeerConnection;
    try {
      connection = new RTCPeerConnection({ iceServers: this.options.iceServers });
    } catch {
      return undefined; // WebRTC is switched off in this browser
    }
    connection.onicecandidate = ({ candidate }) => candidate && this.sendSignal({ candidate: candidate.toJSON() });
    connection.onconnectionstatechange = () => {
      const tracks = connection.getReceivers().flatMap(({ track }) => (track.kind === "video" ? [track] : []));
      this.direct.value = connection.connectionState === "connected" ? new MediaStream(tracks) : undefined;
    };
    return connection;
  }

  /** Runs negotiation one step at a time. A step that fails leaves the relay to carry the video. */
  private step(work: (connection: RTCPeerConnection) => Promise<void>): void {
    this.steps = this.steps.then(() => this.connection && work(this.connection)).catch(() => undefined);
  }

  private async describe(connection: RTCPeerConnection): Promise<void> {
    await connection.setLocalDescription();
    this.sendSignal({ description: connection.localDescription?.toJSON() });
    for (const sender of connection.getSenders()) {
      const parameters = sender.getParameters();
      for (const encoding of parameters.encodings) Object.assign(encoding, VIDEO_LIMITS);
      await sender.setParameters(parameters);
    }
  }

  private sendSignal(data: Omit<Signal, "link">): void {
    this.socket.send({ type: "signal", data: { ...data, link: this.options.link } });
  }

  /** Sends a copy of the camera's track, so that the veil can blank it while recognition goes on. */
  private transmit(): (() => void) | undefined {
    const sender = this.sender.value;
    const track = sender && cameraStream()?.getVideoTracks()[0]?.clone();
    if (!track) return undefined;
    const stopVeiling = effect(() => {
      track.enabled = !this.options.veiled.value;
    });
    this.step(() => sender.replaceTrack(track));
    return () => {
      stopVeiling();
      track.stop();
    };
  }

  private relay(): (() => void) | undefined {
    const stream = cameraStream();
    if (!stream || !this.timedOut.value || this.direct.value) return undefined;
    return capture(stream, {
      size: 240,
      rate: () => (this.options.veiled.peek() ? 0 : RELAY_RATE),
      deliver: (frame, time) => {
        const jpeg = toJPEG(frame, 0.5);
        if (PICTURE_HEADER + jpeg.length <= MAX_RELAYED_BYTES) this.socket.sendBinary(RELAYED, jpeg, time);
      },
    });
  }
}
