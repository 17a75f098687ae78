// The two programs that the product is measured against. BASELINE says which one this process is.
import { createHash } from 'node:crypto';
import Fastify from 'fastify';
import pg from 'pg';

interface Wish {
  token: string;
  slotId: string;
}

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 16 });

/** The least that a booking can cost: one prepared statement takes a seat and inserts a row. It checks nothing else. */
async function floor({ token, slotId }: Wish): Promise<object | undefined> {
  const { rows } = await pool.query({
    name: 'book',
    text: `WITH seat AS (UPDATE slots SET taken = taken + 1 WHERE id = $1 AND taken < capacity RETURNING id)
      INSERT INTO bare_bookings (slot_id, person) SELECT id, $2 FROM seat RETURNING id`,
    values: [slotId, token],
  });
  return rows[0];
}

/** The usual way to make a complete booking: a lock on the slot, and a prepared statement for each step. */
async function lockPerSlot({ token, slotId }: Wish): Promise<object | undefined> {
  const client = await pool.connect();
  const step = async (name: string, text: string, ...values: unknown[]): Promise<pg.QueryResultRow | undefined> =>
    (await client.query({ name, text, values })).rows[0];
  const decide = async (): Promise<object | undefined> => {
    const hash = createHash('sha256').update(token).digest('hex');
    const session = await step('session', 'SELECT person_id FROM sessions WHERE token_hash = $1', hash);
    const slot = await step('slot', 'SELECT * FROM slots WHERE id = $1 FOR NO KEY UPDATE', slotId);
    if (!session || !slot || slot.taken >= slot.capacity) return undefined;
    const person = await step('person', 'SELECT * FROM people WHERE id = $1 FOR NO KEY UPDATE', session.person_id);
    const event = await step('event', 'SELECT * FROM events WHERE id = $1', slot.event_id);
    if (!person || !event || event.department_id !== person.department_id) return undefined;
    const own = await step(
      'limit',
      'SELECT count(*) FROM bookings WHERE person_id = $1 AND event_id = $2',
      person.id,
      event.id,
    );
    const clash = await step(
      'overlap',
      'SELECT 1 FROM bookings WHERE person_id = $1 AND times && $2',
      person.id,
      slot.times,
    );
    if (clash || Number(own?.count) >= event.max_per_person) return undefined;
    const booking = await step(
      'book',
      'INSERT INTO bookings (event_id, slot_id, person_id, times) VALUES ($1, $2, $3, $4) RETURNING id',
      ...[event.id, slot.id, person.id, slot.times],
    );
    await step('count', 'UPDATE slots SET taken = taken + 1 WHERE id = $1', slot.id);
    await step('consent', 'INSERT INTO consents VALUES ($1, $2, now()) ON CONFLICT DO NOTHING', person.id, event.id);
    await step('journal', `INSERT INTO journal (kind, subject_id) VALUES ('booking.created', $1)`, booking?.id);
    return booking;
  };
  try {
    await client.query('BEGIN');
    const booking = await decide();
    await client.query('COMMIT');
    return booking;
  } finally {
    client.release();
  }
}

const book = process.env.BASELINE === 'floor' ? floor : lockPerSlot;
const server = Fastify();
server.post<{ Body: { slotId: string } }>('/api/v1/bookings', async (request, reply) => {
  const booking = await book({
    token: request.headers.authorization!.slice('Bearer '.length),
    slotId: request.body.slotId,
  });
  return reply.code(booking ? 201 : 409).send(booking ?? { code: 'slot_full' });
});
await server.listen({ host: '127.0.0.1', port: Number(process.env.PORT) });
console.log('The baseline is running');
