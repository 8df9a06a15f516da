// One seat in one room, as signals that the screens draw. It outlives its socket, and a reload.
import { batch, computed, signal } from "@preact/signals";
import { closeCamera } from "../camera/camera";
import { choices } from "../choices";
import { Peer } from "../net/peer";
import {
  type Hand,
  inPlay,
  type Join,
  type Joined,
  type Party,
  type PartyAction,
  type Refusal,
  type Room,
  type ServerEvent,
  type Settings,
  type Signal,
  SPECTATOR,
} from "../net/protocol";
import { Socket } from "../net/socket";
import type { Round, View } from "../net/view";
import { saveCSV } from "../party/save";
import { keepParty, partyToken } from "../party/tokens";
import { here, matchAddress, roomAddress } from "../route";
import { refusalText, titleCase } from "../ui/words";
import { SeatCamera } from "./camera";
import { type Verdict, verify } from "./seal";
import type { Snapshot } from "./snapshots";
import { discard, keep, savedSeats, type Ticket } from "./tickets";

// As long as the rules show a result on the beat.
const REVEAL = 2200;
const NOTICE = 5000;
// The same move again within this many milliseconds is a double tap.
const DOUBLE_TAP = 400;

type Reveal = { round: Round; verdict: Verdict | undefined; snapshot: Snapshot | undefined };

export class Session {
  readonly socket: Socket;
  readonly camera: SeatCamera;
  readonly seat = signal(SPECTATOR);
  readonly room = signal<Room | undefined>(undefined);
  readonly view = signal<View | undefined>(undefined);
  /** The round that has just ended, for as long as it is shown, with the verdict on its seal. */
  readonly reveal = signal<Reveal | undefined>(undefined);
  readonly party = signal<Party | undefined>(undefined);
  readonly theirHands = signal<Hand[]>([]);
  readonly peer = signal<Peer | undefined>(undefined);
  /** A refusal that play survives, and one that it does not. */
  readonly notice = signal("");
  readonly failure = signal<Refusal | undefined>(undefined);
  /** When an absent player forfeits, on the clock of performance.now(). */
  forfeitAt = 0;
  inParty = here().startsWith("/p");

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
    const token = partyToken(wanted.room);
    if (wanted.room && token) this.ticket = { room: wanted.room, token };
    this.socket = new Socket("/v1/play", {
      onOpen: () => this.join(),
      onEvent: (event) => batch(() => this.handleEvent(event)),
      onPicture: (jpeg) => this.peer.peek()?.show(jpeg),
    });
    this.camera = new SeatCamera(this.socket, this.view);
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

  /** Sets the game of the room's next match. */
  changeSettings(settings: Settings): void {
    const { opponent, party } = this.room.peek() ?? {};
    const alone = opponent === "ai" || opponent === "local";
    const asked = { ...settings, pace: settings.pace ?? (alone ? "auto" : undefined) };
    this.socket.send({ type: "settings", settings: asked });
    if (!alone || party || !this.lasting) return;
    this.wanted = { ...asked, opponent };
    history.replaceState(null, "", matchAddress({ ...settings, opponent: opponent === "ai" ? "" : opponent }));
  }

  /** Gives the players at this screen the names now chosen. */
  rename(): void {
    this.socket.send({
      type: "rename",
      names: [choices.name, choices.secondName].map((name) => titleCase(name.peek())),
    });
  }

  /** Clears the last match away, for other people to play at this screen. */
  nextPlayer(): void {
    const { game, level, format, pace } = this.room.peek() ?? {};
    this.socket.send({ type: "settings", settings: { game, level, format, pace: this.wanted.pace ?? pace } });
    this.rename();
  }

  changeParty(action: PartyAction, detail: { names?: string[]; number?: number } = {}): void {
    this.socket.send({ type: "party", action, ...detail });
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
        this.handleJoined(event.joined);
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
        this.camera.handleReading(event.reading);
        break;
      case "party":
        this.party.value = event.party;
        break;
      case "export":
        saveCSV(event.csv ?? "");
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

  private handleJoined({ room, seat, token, party = false }: Joined): void {
    this.joining = false;
    this.seat.value = seat;
    this.savedSeats = [];
    this.ticket = token ? { room, token } : undefined;
    this.inParty = party;
    if (!party) return;
    keepParty(room, token);
    if (here() !== roomAddress(room, true)) history.replaceState(null, "", roomAddress(room, true));
  }

  private handleRoom(room: Room): void {
    const before = this.room.peek();
    if (room.phase === "waiting") {
      this.view.value = this.reveal.value = undefined;
      this.veil.value = false;
    }
    if (before?.match !== room.match) this.commitments.clear();
    this.room.value = room;
    this.forfeitAt = performance.now() + (room.forfeit_in ?? 0);

    if (this.lasting && !room.party) {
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
      const snapshot = this.camera.snapshots.take(last.you, last.opponent);
      this.reveal.value = { round: last, verdict: verify(this.commitments.get(last.round), last), snapshot };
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

    if (code === "frames_needed") {
      this.camera.handleFramesNeeded();
    } else if (this.inParty && (code === "seat_lost" || code === "no_room")) {
      keepParty(this.ticket?.room ?? "", undefined);
      this.fail({ ...refusal, code: "no_room" });
    } else if (code === "seat_lost" && this.savedSeats.length > 0) {
      this.savedSeats.shift();
      this.join();
    } else if (code === "seat_lost" && room?.opponent === "friend") {
      if (inPlay(room)) this.showNotice(refusal);
      this.takeSeat();
    } else if (code === "seat_lost" && room && room.opponent !== "stranger" && !inPlay(room)) {
      this.ticket = undefined;
      this.join();
    } else if (code === "bad_name" && this.joining && (choices.name.peek() || choices.secondName.peek())) {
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
      this.fail(refusal);
    } else if (code !== "no_seat") {
      this.showNotice(refusal);
    }
  }

  private fail(refusal: Refusal): void {
    this.failure.value = refusal;
    this.ticket = undefined; // it stays stored, for the window that has the seat or for trying again
    this.disconnect();
  }

  private showNotice(refusal: Refusal): void {
    this.notice.value = refusalText(refusal);
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => {
      this.notice.value = "";
    }, NOTICE);
  }
}
