// The HTTP routes that the page reads.

import type { Config, Game, RecordsHighScore as HighScore, RecordsStanding as Standing } from "./wire";

export type { Game };
export type Arcade = Config & { games: Game[] };

async function get<T>(path: string): Promise<T> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The server answered ${path} with status ${response.status}.`);
  return response.json();
}

export async function fetchArcade(): Promise<Arcade> {
  const [config, { games }] = await Promise.all([get<Config>("/v1/config"), get<Pick<Arcade, "games">>("/v1/games")]);
  return { ...config, games };
}

/** Which records to ask for. The level of matches between people is "people". */
export type Table = { game: string; level: string; today: boolean };

function queryOf({ game, level, today }: Table): URLSearchParams {
  const since = new Date(today ? new Date().setHours(0, 0, 0, 0) : 0).toISOString();
  return new URLSearchParams({ game, level, since, limit: "1000" });
}

export async function fetchScores(table: Table): Promise<HighScore[]> {
  return (await get<{ scores: HighScore[] }>(`/v1/scores?${queryOf(table)}`)).scores;
}

export async function fetchStandings(table: Table): Promise<Standing[]> {
  return (await get<{ standings: Standing[] }>(`/v1/standings?${queryOf(table)}`)).standings;
}

export function mannequinPicture(label: string): string {
  return `/v1/gestures/${label}.png`;
}
