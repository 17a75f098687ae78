// The rush on an installation with 100,000 people who have made 1,000,000 bookings, against the rush on a new one.
import type pg from 'pg';
import { HEALTH_WEEK, rushOn, seedPeople } from './harness/crowd.ts';
import { interleave, reportRatio, ROUNDS } from './harness/load.ts';
import { startProduct } from './harness/product.ts';

const PEOPLE = 100_000;
const EVENTS = 10;

export default async function history(): Promise<void> {
  const fresh = await startProduct({ seed: (pool) => seedPeople(pool, HEALTH_WEEK.people * (ROUNDS + 1)) });
  const old = await startProduct({ seed: seedHistory });
  const { empty, withHistory } = await interleave({
    empty: (round) => rushOn(fresh, HEALTH_WEEK, round),
    withHistory: (round) => rushOn(old, HEALTH_WEEK, round),
  });
  reportRatio('with history against empty', withHistory.perSecond, empty.perSecond, '≥ 0.8');
}

/** Everyone has been to each of ten past events, with the consents and journal entries that go with that. */
async function seedHistory(pool: pg.Pool): Promise<void> {
  await seedPeople(pool, PEOPLE);
  for (let n = 1; n <= EVENTS; n++) {
    const id = `md5('event ${n}')::uuid`;
    await pool.query(`
      INSERT INTO events (id, title, status, created_at) VALUES (${id}, 'Past event', 'archived', now());
      INSERT INTO locations (id, event_id, name, time_zone) VALUES (${id}, ${id}, 'Clinic', 'UTC');
      INSERT INTO services (id, event_id, name) VALUES (${id}, ${id}, 'Check-up');
      INSERT INTO slots (id, event_id, location_id, service_id, times, starts_at, ends_at, local_date, capacity, taken, imported)
      SELECT md5('slot ${n} ' || s)::uuid, ${id}, ${id}, ${id}, multirange(tstzrange(start, start + '10 min')),
        start, start + '10 min', start::date, 100, 100, false
      FROM generate_series(0, 999) AS s, LATERAL (SELECT now() - ${EVENTS + 1 - n} * interval '30 days' + s * interval '10 min') AS at (start);
      INSERT INTO bookings (id, order_id, event_id, slot_id, person_id, owner_id, status, times, was_held, price_minor, discount_minor,
        paid_minor, stray_minor, revision, erased, created_at, updated_at)
      SELECT booking, booking, ${id}, slots.id, person, person, 'confirmed', times, false, 0, 0, 0, 0, 0, false, starts_at, starts_at
      FROM generate_series(0, ${PEOPLE - 1}) AS p JOIN slots ON slots.id = md5('slot ${n} ' || p % 1000)::uuid,
        LATERAL (SELECT lpad(to_hex(${n * PEOPLE} + p), 32, '0')::uuid, md5(p::text)::uuid) AS ids (booking, person);
      INSERT INTO consents (person_id, consent_version_id, given_at) SELECT id, ${id}, now() FROM people;
      INSERT INTO journal (seq, at, kind, event_id, person_id, subject_id)
      SELECT ${(n - 1) * PEOPLE} + row_number() OVER (), created_at, 'booking.archived', event_id, person_id, id FROM bookings WHERE event_id = ${id}`);
  }
  await pool.query(`INSERT INTO journal_positions VALUES ('sequencer', ${EVENTS * PEOPLE})`);
}
