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

export async function fetchScores(game: string, level: string): Promise<HighScore[]> {
  const { scores } = await get<{ scores: HighScore[] | null }>(`/v1/scores?${new URLSearchParams({ game, level })}`);
  return scores ?? [];
}

export async function fetchStandings(game: string): Promise<Standing[]> {
  const { standings } = await get<{ standings: Standing[] | null }>(`/v1/standings?${new URLSearchParams({ game })}`);
  return standings ?? [];
}

export function mannequinPicture(label: string): string {
  return `/v1/gestures/${label}.png`;
}
