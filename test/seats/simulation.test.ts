import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/platform/refusal.ts';
import { asJson, BOOKING, ENTRY, EVENT, LEDGER, SERVICE, SLOT } from '../../src/seats/engine/columns.ts';
import { anEvent as aRealEvent, somePeople } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { booking, DAY, HOUR, MONDAY, NOTHING_TYPED, person, service, slot, stateOf, turn } from './memory.ts';
import { checkPromises } from './promises.ts';

const PEOPLE = ['a', 'b', 'c', 'd', 'e', 'f'];
const STARTS = [9, 9.5, 10, 11, 33, 33.5].map((hours) => MONDAY + hours * HOUR);
const NOTHING = '00000000-0000-0000-0000-000000000000';
const pick = (list, index) => list[index % list.length];

const anEvent = fc.record({
  waitlistMode: fc.constantFrom('assign', 'assign', 'offer', 'notify'),
  maxPerPerson: fc.constantFrom(null, 1, 2),
  closesAt: fc.constantFrom(null, null, MONDAY),
  cancelCutoff: fc.constantFrom(null, 12 * HOUR),
  holdFor: fc.constant(6 * HOUR),
});

const aStep = fc.record({
  kind: fc.constantFrom(
    ...['book', 'book', 'book', 'join', 'join', 'join', 'cancel', 'cancel', 'move', 'accept', 'leave', 'pay'],
    ...['extend', 'wait', 'resize', 'shift', 'withdraw', 'restore', 'reorder'],
  ),
  x: fc.nat(1000),
  y: fc.nat(1000),
  z: fc.nat(1000),
});

function start(event) {
  return stateOf({
    event,
    people: PEOPLE.map((id) => person(id)),
    services: [
      service('doctor', { maxPerPerson: 1, eligibility: { personIds: PEOPLE.slice(1) } }),
      service('lab', { priceMinor: 100, currency: 'RUB' }),
    ],
    slots: STARTS.map((startsAt, index) => slot(`s${index}`, startsAt, { serviceId: index % 2 ? 'lab' : 'doctor' })),
    elsewhere: [{ personId: 'b', eventId: 'other', times: [[STARTS[0], STARTS[1]]], heldUntil: null }],
  });
}

function commandFor({ kind, x, y, z }, state, now) {
  const slotId = pick(state.slots, y).id;
  const personId = pick(state.people, x).id;
  const recent = state.bookings.filter((one) => one.status !== 'cancelled');
  const bookingId =
    pick(kind === 'accept' ? recent.filter(({ status }) => status === 'offered') : recent, x)?.id ?? NOTHING;
  const entryId = pick(state.entries, x)?.id ?? NOTHING;
  const change = { kind: 'reschedule', added: { slotIds: [] }, removed: 0, edits: [], withdrawals: [] };
  const shifted = slot('', pick(STARTS, z) + HOUR / 4);
  const [fromAt, toAt] = pick(
    [
      [null, null],
      [null, null],
      [null, STARTS[2]],
      [STARTS[3], null],
    ],
    z,
  );
  const serviceId = pick(state.services, y).id;
  return {
    book: booking(personId, slotId),
    join: { kind, personId, serviceId, locationId: null, fromAt, toAt, typed: NOTHING_TYPED },
    cancel: { kind, bookingId },
    move: { kind, bookingId, slotId, staff: z % 2 === 0 },
    accept: { kind, bookingId, consentVersionId: null },
    leave: { kind, entryId },
    pay: { kind, bookingId, amountMinor: pick([50, 100], z), currency: 'RUB', method: 'cash' },
    extend: { kind, bookingId, heldUntil: now + 5 * HOUR },
    wait: { kind: 'reconsider', personIds: [] },
    resize: { ...change, edits: [{ slotId, capacity: z % 3 }] },
    shift: {
      ...change,
      edits: [{ slotId, when: { times: shifted.times, localDate: shifted.localDate } }],
      displaceClashes: x % 2 === 0,
      askFirst: x % 3 === 0,
    },
    withdraw: { ...change, withdrawals: [{ slotId, reason: null }], rehouse: x % 2 ? { avoidSlotIds: [] } : undefined },
    restore: { ...change, restored: { slotIds: [slotId], bookingIds: [] } },
    reorder: { kind, entryIds: [entryId], toFront: true },
  }[kind];
}

test('no sequence of commands oversells, doubles, passes a limit, idles a wanted place or jumps the queue', () => {
  const seen = new Set();
  fc.assert(
    fc.property(anEvent, fc.array(aStep, { minLength: 30, maxLength: 70 }), (event, steps) => {
      let state = start(event);
      let now = MONDAY - 2 * DAY;
      for (const step of steps) {
        if (step.kind === 'wait') now += pick([1, 3, 20], step.x) * HOUR;
        const result = turn(state, [commandFor(step, state, now)], now);
        checkPromises(state, result, now);
        for (const { kind, data } of result.journal) seen.add(data.entryId ? `${kind} by the waitlist` : kind);
        state = result.state;
      }
    }),
    { seed: 20270405, numRuns: Number(process.env.SIMULATION_RUNS ?? 200) },
  );
  const served = ['created', 'moved', 'accepted'].map((verb) => `booking.${verb} by the waitlist`);
  expect([...seen]).toEqual(
    expect.arrayContaining([...served, 'booking.expired', 'booking.confirmed', 'waitlist.notified']),
  );
});

/** The same, through the engine, which loads only a part of the event and must never decide on too little. */
test.each(['assign', 'offer'])('nor does it on the database, in %s mode and several to a turn', async (mode) => {
  const world = await startWorld();
  const people = await somePeople(world, 10);
  const eligibility = { personIds: people.slice(1).map(({ id }) => id) };
  const event = await aRealEvent(world, {
    waitlist: { mode },
    maxPerPerson: 2,
    service: { maxPerPerson: 1, eligibility },
  });
  const lab = await event.addService({ price: { amountMinor: 100, currency: 'RUB' } });
  for (const [index, startsAt] of STARTS.entries()) {
    await event.slot({ start: new Date(startsAt).toISOString(), minutes: 60, ...(index % 2 && { serviceId: lab.id }) });
  }
  const { seats, platform } = world.app;
  const tables = {
    events: EVENT,
    services: SERVICE,
    slots: SLOT,
    bookings: BOOKING,
    waitlist_entries: ENTRY,
    ledger: LEDGER,
  };
  const whole = Object.entries(tables).map(
    ([table, columns]) => `${asJson(columns, `${table} ORDER BY ctid`)} AS ${table}`,
  );
  const readState = async () => {
    const [row] = (await platform.database.pool.query(`SELECT ${whole.join()}`)).rows;
    return { ...row, event: row.events[0], entries: row.waitlist_entries, people, elsewhere: [] };
  };
  const send = (command) => {
    if (command.kind === 'reconsider') return seats.reconsider(event.id, []);
    if (command.kind === 'reorder') return seats.reorder(event.id, command, null);
    if (command.kind !== 'reschedule') return seats.submit(command, { actorId: people[0].id });
    const datesOf = ({ times }) => times.map(([start, end]) => ({ start: new Date(start), end: new Date(end) }));
    const update = command.edits.map(({ when, ...edit }) => ({ ...edit, dates: when && datesOf(when) }));
    return seats.changeSchedule(event.id, null, () => ({ update, displaceClashes: command.displaceClashes }));
  };

  let state = await readState();
  for (const steps of fc.sample(fc.array(aStep, { minLength: 1, maxLength: 4 }), { seed: 20270405, numRuns: 100 })) {
    if (steps[0].kind === 'wait') world.clock.advance('PT9H');
    const now = world.clock.now().getTime();
    const answers = await Promise.allSettled(steps.map((step) => send(commandFor(step, state, now))));
    expect(answers.filter(({ reason }) => reason && !(reason instanceof Refusal))).toEqual([]);
    const before = state;
    state = await readState();
    checkPromises(before, { state, journal: [] }, now);
  }
  expect(state.entries.filter(({ status }) => status === 'served').length).toBeGreaterThan(3);
});
