// A short route for a van that delivers to every shop.
// The search picks the order of the shops. The van goes back
// to the depot whenever the next delivery would not fit.
// The data is synthetic.
import { permutation, type Values } from 'pbil-lab';

const CRATES_IN_VAN = 20;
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

export const variables = { order: permutation(shops) };
export const goal = 'minimize';
export const options = { maxEvaluations: 20_000 };

/** The kilometres driven. */
export function fitness({ order }: Values<typeof variables>): number {
  let here = places.depot;
  let driven = 0;
  for (const name of routeOf(order)) {
    const next = places[name];
    driven += Math.hypot(next.x - here.x, next.y - here.y);
    here = next;
  }
  return driven;
}

export function describe({ order }: Values<typeof variables>): string {
  return routeOf(order).join(' → ');
}

/** The route on a map, with north up. */
export function draw({ order }: Values<typeof variables>): string {
  const points = routeOf(order).map((name) => `${places[name].x},${-places[name].y}`);
  const stops = Object.entries(places).map(
    ([name, { x, y }]) =>
      `<circle cx="${x}" cy="${-y}" r="0.4"/><text x="${x}" y="${-y - 0.7}">${name}</text>`,
  );
  return `<svg viewBox="-12 -12.5 24 22.5" font-family="sans-serif" font-size="1.5" text-anchor="middle">
    <polyline points="${points.join(' ')}" fill="none" stroke="cornflowerblue" stroke-width="0.25"/>${stops.join('')}
  </svg>`;
}

function routeOf(order: string[]): string[] {
  const route = ['depot'];
  let load = 0;
  for (const shop of order) {
    if (load + places[shop].crates > CRATES_IN_VAN) {
      route.push('depot');
      load = 0;
    }
    route.push(shop);
    load += places[shop].crates;
  }
  return [...route, 'depot'];
}
