// One seat in one room, as signals that the screens draw. It outlives its socket, and a reload.
import { batch, computed, effect, signal } from "@preact/signals";
import { camera, cameraStream, closeCamera } from "../camera/camera";
import { FULL_RATE, IDLE_RATE, sendFrames } from "../camera/feed";
import { choices } from "../choices";
import { Peer } from "../net/peer";
import {
  type Hand,
  inPlay,
  type Join,
  type Reading,
  type Refusal,
  type Room,
  type ServerEvent,
  type Signal,
  SPECTATOR,
} from "../net/protocol";
import { Socket } from "../net/socket";
import type { Round, View } from "../net/view";
import { here, roomAddress } from "../route";
import { sentence, titleCase } from "../ui/words";
import { type Verdict, verify } from "./seal";
import { discard, keep, savedSeats, type Ticket } from "./tickets";

// As long as the rules show a result on the beat.
const REVEAL = 2200;
const NOTICE = 5000;
// The same move again within this many milliseconds is a double tap.
const DOUBLE_TAP = 400;

/** Whether a frame more or less could change a result: near "Go!", and in any race. */
function needsFullRate(view: View | undefined): boolean {
  const watch = view?.ask.watch;
  return watch === "eyes" || watch === "fling" || (watch === "window" && view?.count !== 1);
}

export class Session {
  readonly socket: Socket;
  readonly seat = signal(SPECTATOR);
  readonly room = signal<Room | undefined>(undefined);
  readonly view = signal<View | undefined>(undefined);
  /** The round that has just ended, for as long as it is shown, with the verdict on its seal. */
  readonly reveal = signal<{ round: Round; verdict: Verdict | undefined } | undefined>(undefined);
  readonly reading = signal<Reading | undefined>(undefined);
  readonly theirHands = signal<Hand[]>([]);
  readonly peer = signal<Peer | undefined>(undefined);
  /** A refusal that play survives, and one that it does not. */
  readonly notice = signal("");
  readonly failure = signal<Refusal | undefined>(undefined);
  /** When an absent player forfeits, on the clock of performance.now(). */
  forfeitAt = 0;

  private readonly veil = signal(false);
  // Without a socket the page cannot know that a count has begun.
  readonly veiled = computed(() => this.veil.value || !this.socket.online.value);

  private ticket: Ticket | undefined;
  /** The seats of earlier visits that are still to be tried. */
  private savedSeats: Join[];
  private lastPress = { move: "", second: false, time: 0 };
  private joining = true;
  private link = -1;
  private commitments = new Map<number, string>();
  private revealTimer = 0;
  private noticeTimer = 0;

  /** A session that is not `lasting` leaves the address and the tab's ticket alone. */
  constructor(
    private wanted: Join,
    private readonly lasting = true,
  ) {
    this.savedSeats = lasting ? savedSeats() : [];
    this.socket = new Socket("/v1/play", {
      onOpen: () => this.join(),
      onEvent: (event) => batch(() => this.handleEvent(event)),
      onPicture: (jpeg) => this.peer.peek()?.show(jpeg),
    });
  }

  /** Sends a move, and reports whether it did: the second press of a double tap is not sent. */
  move(move: string, second = false): boolean {
    const [last, time] = [this.lastPress, performance.now()];
    if (move === last.move && second === last.second && time - last.time < DOUBLE_TAP) return false;
    this.lastPress = { move, second, time };
    this.socket.send({ type: "move", move, second, time });
    return true;
  }

  ready(): void {
    this.socket.send({ type: "ready" });
  }

  /** Takes a free seat in this room, under the name now chosen. It gives up any seat held so far. */
  takeSeat(): void {
    const room = this.room.peek();
    if (!room) return;
    this.wanted = { game: room.game, format: room.format, pace: room.pace, opponent: "friend", room: room.name };
    discard(this.ticket);
    this.ticket = undefined;
    this.join();
  }

  /** Plays by camera whenever it is on, until the returned function is called. */
  useCamera(): () => void {
    const stopFeed = sendFrames(this.socket, () =>
      Math.min(needsFullRate(this.view.peek()) ? FULL_RATE : IDLE_RATE, this.reading.peek()?.fps || FULL_RATE),
    );
    const stopAnnouncing = effect(() => {
      const on = camera.value.is === "on";
      if (!on) this.reading.value = undefined;
      if (this.socket.online.value && camera.value.is !== "opening") this.socket.send({ type: "camera", on });
    });
    return () => {
      stopFeed();
      stopAnnouncing();
    };
  }

  close(): void {
    this.socket.send({ type: "leave" });
    discard(this.ticket);
    this.disconnect();
  }

  private disconnect(): void {
    this.socket.close();
    this.peer.peek()?.close();
    clearTimeout(this.revealTimer);
    clearTimeout(this.noticeTimer);
  }

  private join(): void {
    this.joining = true;
    this.link = -1;
    const names = { name: titleCase(choices.name.peek()), second_name: titleCase(choices.secondName.peek()) };
    const seat = this.ticket ?? this.savedSeats[0] ?? { ...this.wanted, ...names };
    this.socket.send({ type: "join", ...seat });
  }

  private handleEvent(event: ServerEvent): void {
    switch (event.type) {
      case "joined":
        this.joining = false;
        this.seat.value = event.joined.seat;
        this.savedSeats = [];
        this.ticket = event.joined.token ? { room: event.joined.room, token: event.joined.token } : undefined;
        break;
      case "room":
        this.handleRoom(event.room);
        break;
      case "view":
        this.veil.value = event.veil ?? false;
        if (event.veil) this.theirHands.value = [];
        this.handleView(event.view as View);
        break;
      case "reading":
        if (cameraStream()) this.reading.value = event.reading;
        break;
      case "skeleton":
        this.theirHands.value = event.skeleton.hands ?? [];
        break;
      case "signal":
        if (event.data) this.peer.peek()?.handleSignal(event.data as Signal);
        break;
      case "error":
        this.handleRefusal(event.error);
        break;
    }
  }

  private handleRoom(room: Room): void {
    const before = this.room.peek();
    if (room.phase === "waiting") {
      this.view.value = undefined;
      this.veil.value = false;
    }
    if (before?.match !== room.match) this.commitments.clear();
    this.room.value = room;
    this.forfeitAt = performance.now() + (room.forfeit_in ?? 0);

    if (this.lasting) {
      const shared = room.opponent === "friend" || room.opponent === "stranger";
      if (shared && here() !== roomAddress(room.name)) history.replaceState(null, "", roomAddress(room.name));
      // Only a match in play is worth coming back to at an address that anyone can start from.
      if (this.ticket && (shared || inPlay(room))) keep(this.ticket);
      else discard(this.ticket);
    }

    const seat = this.seat.peek();
    const link = room.video && seat !== SPECTATOR ? room.link : -1;
    if (link === this.link && link >= 0) return;
    this.link = link;
    this.peer.peek()?.close();
    const options = { link, offers: seat === 0, iceServers: room.ice_servers ?? [], veiled: this.veiled };
    this.peer.value = link < 0 ? undefined : new Peer(this.socket, options);
  }

  private handleView(view: View): void {
    const before = this.view.peek();
    const { last } = view;
    if (before && last && last.round !== before.last?.round) {
      this.reveal.value = { round: last, verdict: verify(this.commitments.get(last.round), last) };
      clearTimeout(this.revealTimer);
      this.revealTimer = setTimeout(() => {
        this.reveal.value = undefined;
      }, REVEAL);
    } else if (!last || view.phase === "count") {
      this.reveal.value = undefined;
    }
    // The first hash seen for a round is the one that binds.
    if (view.commitment && !this.commitments.has(view.round)) this.commitments.set(view.round, view.commitment);
    this.view.value = view;
  }

  private handleRefusal(refusal: Refusal): void {
    const { code } = refusal;
    const room = this.room.peek();
    if (code === "camera_full") closeCamera();

    if (code === "seat_lost" && this.savedSeats.length > 0) {
      this.savedSeats.shift();
      this.join();
    } else if (code === "seat_lost" && room?.opponent === "friend") {
      if (inPlay(room)) this.showNotice(refusal);
      this.takeSeat();
    } else if (code === "seat_lost" && room && room.opponent !== "stranger" && !inPlay(room)) {
      this.ticket = undefined;
      this.join();
    } else if (code === "bad_name" && (choices.name.peek() || choices.secondName.peek())) {
      this.showNotice(refusal);
      choices.name.value = choices.secondName.value = "";
      this.join();
    } else if (code === "no_room" && !this.ticket && !this.wanted.game) {
      // The first to come makes the room.
      this.wanted = { ...this.wanted, game: choices.game.peek() };
      this.join();
    } else if (code === "wrong_game") {
      this.showNotice(refusal);
      this.wanted = { room: this.wanted.room };
      this.join();
    } else if (code === "replaced" || (this.joining && code !== "camera_full" && code !== "no_seat")) {
      this.failure.value = refusal;
      this.ticket = undefined; // it stays stored, for the window that has the seat or for trying again
      this.disconnect();
    } else if (code !== "no_seat") {
      this.showNotice(refusal);
    }
  }

  private showNotice({ message }: Refusal): void {
    this.notice.value = sentence(message);
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => {
      this.notice.value = "";
    }, NOTICE);
  }
}
