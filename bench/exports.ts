// The largest export, 200,000 bookings with ten answers each: its time, its memory and how long others wait meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { MAX_EXPORT_ROWS } from '../src/contract/reports.ts';
import { seedPeople } from './harness/crowd.ts';
import { report, timed } from './harness/load.ts';
import { memoryOf } from './harness/processes.ts';
import { ADMIN_TOKEN, type Product, startProduct } from './harness/product.ts';

const EVENT_ID = '00000000-0000-7000-8000-000000000001';
const PEOPLE = 20_000;

export default async function exports(): Promise<void> {
  for (const embedded of [false, true]) {
    const product = await startProduct({ embedded, seed: seedBookings });
    // What a start leaves behind would otherwise hide the export's own memory.
    await sleep(30_000);
    const atRest = await memoryOf(product.child);
    for (const format of ['xlsx', 'csv']) {
      const { seconds, megabytes, peak, slowest } = await download(product, format);
      report(
        `${format}, ${embedded ? 'embedded' : 'PostgreSQL'}`,
        `${megabytes.toFixed(0)} MB in ${seconds.toFixed(0)} s, ${(peak - atRest).toFixed(0)} MB over ${atRest.toFixed(0)} at rest (target ≤ 150), slowest other request ${slowest.toFixed(0)} ms`,
      );
    }
    product.child.kill();
  }
}

async function download({ url, child, call }: Product, format: string) {
  const figures = { seconds: 0, megabytes: 0, peak: 0, slowest: 0 };
  async function watch(): Promise<void> {
    while (figures.seconds === 0) {
      figures.slowest = Math.max(figures.slowest, await timed(() => call('GET', `/events/${EVENT_ID}`)));
      figures.peak = Math.max(figures.peak, await memoryOf(child));
      await sleep(100);
    }
  }
  async function read(): Promise<void> {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const answer = await fetch(`${url}/api/v1/events/${EVENT_ID}/export?format=${format}`, { headers });
    if (!answer.ok) throw new Error(`The export answered ${answer.status}`);
    for await (const chunk of answer.body as AsyncIterable<Uint8Array>) figures.megabytes += chunk.length / 2 ** 20;
  }
  await Promise.all([watch(), timed(read).then((ms) => (figures.seconds = ms / 1000))]);
  return figures;
}

/** Everyone has ten visits, and no two answers are the same. */
async function seedBookings(pool: pg.Pool): Promise<void> {
  await seedPeople(pool, PEOPLE);
  const id = `'${EVENT_ID}'::uuid`;
  await pool.query(`
    INSERT INTO events (id, title, status, created_at, questions)
    SELECT ${id}, 'Past event', 'archived', now(),
      jsonb_agg(jsonb_build_object('id', 'q' || q, 'label', 'Вопрос ' || q, 'kind', 'text', 'required', false))
    FROM generate_series(1, 10) AS q;
    INSERT INTO locations (id, event_id, name, time_zone) VALUES (${id}, ${id}, 'Clinic', 'Europe/Moscow');
    INSERT INTO services (id, event_id, name) VALUES (${id}, ${id}, 'Check-up');
    INSERT INTO slots (id, event_id, location_id, service_id, times, starts_at, ends_at, local_date, capacity, taken, imported)
    SELECT md5('slot ' || s)::uuid, ${id}, ${id}, ${id}, multirange(tstzrange(start, start + '10 min')),
      start, start + '10 min', start::date, 100, 100, false
    FROM generate_series(0, ${MAX_EXPORT_ROWS / 100 - 1}) AS s,
      LATERAL (SELECT now() - interval '30 days' + s * interval '10 min') AS at (start)`);
  for (let first = 0; first < MAX_EXPORT_ROWS; first += PEOPLE) {
    await pool.query(`
      INSERT INTO bookings (id, order_id, event_id, slot_id, person_id, owner_id, status, times, was_held, price_minor, discount_minor,
        paid_minor, stray_minor, revision, erased, created_at, updated_at, answers)
      SELECT booking, booking, ${id}, slots.id, person, person, 'confirmed', times, false,
        0, 0, 0, 0, 0, false, starts_at - n * interval '1 s', starts_at,
        (SELECT jsonb_object_agg('q' || q, 'Ответ ' || md5(n || ' ' || q)) FROM generate_series(1, 10) AS q)
      FROM generate_series(${first}, ${first + PEOPLE - 1}) AS n JOIN slots ON slots.id = md5('slot ' || n / 100)::uuid,
        LATERAL (SELECT md5('booking ' || n)::uuid, md5((n % ${PEOPLE})::text)::uuid) AS ids (booking, person)`);
  }
}
