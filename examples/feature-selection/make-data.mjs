// Writes data.csv, which is synthetic: of 20 sensors, only numbers 3, 8, 12 and 17 respond to a fault.
import { writeFileSync } from 'node:fs';

const RESPONSIVE = [3, 8, 12, 17];
const sensors = Array.from({ length: 20 }, (_, i) => i + 1);

let state = 2017;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

const lines = [[...sensors.map((sensor) => `sensor_${sensor}`), 'state']];
for (let row = 0; row < 300; row++) {
  const faulty = row % 2 === 1;
  const readings = sensors.map((sensor) => normal() + (faulty && RESPONSIVE.includes(sensor) ? 1.2 : 0));
  lines.push([...readings.map((reading) => reading.toFixed(2)), faulty ? 'faulty' : 'sound']);
}
writeFileSync(new URL('data.csv', import.meta.url), `${lines.join('\n')}\n`);
