// Short rounds for three vans that deliver to every shop.
// The search gives each van its shops, in order, and no van
// may carry more than its load. The data is synthetic.
import { partition, type Values } from 'pbil-lab';

const VANS = 3;
const CRATES_IN_VAN = 20;
const COLOURS = ['cornflowerblue', 'darkorange', 'mediumseagreen'];
/** Positions are in kilometres from the depot. */
const places: Record<string, { x: number; y: number; crates: number }> = {
  depot: { x: 0, y: 0, crates: 0 },
  bakery: { x: 2, y: 9, crates: 4 },
  butcher: { x: -8, y: 3, crates: 6 },
  cafe: { x: 7, y: -4, crates: 3 },
  canteen: { x: -3, y: -9, crates: 7 },
  deli: { x: 9, y: 5, crates: 2 },
  diner: { x: -6, y: 8, crates: 5 },
  grocer: { x: 4, y: -8, crates: 6 },
  hotel: { x: 6, y: 10, crates: 8 },
  kiosk: { x: -2, y: 4, crates: 1 },
  market: { x: -9, y: -5, crates: 5 },
  pub: { x: 10, y: -1, crates: 4 },
  school: { x: 3, y: 3, crates: 3 },
};
const shops = Object.keys(places).filter((name) => name !== 'depot');

export const variables = { rounds: partition(shops, VANS, { ordered: true }) };
export const goal = 'minimize';
export const options = { maxEvaluations: 20_000 };
type Plan = Values<typeof variables>;

/** The kilometres driven. */
export function fitness({ rounds }: Plan): number {
  let here = places.depot;
  let driven = 0;
  for (const name of rounds.flatMap(routeOf)) {
    const next = places[name];
    driven += Math.hypot(next.x - here.x, next.y - here.y);
    here = next;
  }
  return driven;
}

/** For each van, the crates that do not fit. */
export function violation({ rounds }: Plan): Record<string, number> {
  return Object.fromEntries(rounds.map((round, van) => [`van ${van + 1}`, loadOf(round) - CRATES_IN_VAN]));
}

export function describe({ rounds }: Plan): string {
  return rounds.map((round, van) => `Van ${van + 1}: ${round.join(', ')}`).join('\n');
}

/** The rounds on a map, with north up. */
export function draw({ rounds }: Plan): string {
  const lines = rounds.map((round, van) => {
    const points = routeOf(round).map((name) => `${places[name].x},${-places[name].y}`);
    return `<polyline points="${points.join(' ')}" stroke="${COLOURS[van % COLOURS.length]}"/>`;
  });
  const stops = Object.entries(places).map(
    ([name, { x, y }]) =>
      `<circle cx="${x}" cy="${-y}" r="0.4"/><text x="${x}" y="${-y - 0.7}">${name}</text>`,
  );
  return `<svg viewBox="-12 -12.5 24 22.5" font-family="sans-serif" font-size="1.5" text-anchor="middle">
    <g fill="none" stroke-width="0.25">${lines.join('')}</g>${stops.join('')}
  </svg>`;
}

function routeOf(round: string[]): string[] {
  return ['depot', ...round, 'depot'];
}

function loadOf(round: string[]): number {
  return round.reduce((load, shop) => load + places[shop].crates, 0);
}
