import { describe, expect, test } from 'vitest';
import { anEvent, aPerson, somePeople, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { at, book, freePlaces, refusalOf } from './steps.ts';

test('a person books, moves and cancels, and each freed place is back at once', async () => {
  const world = await startWorld();
  const event = await anEvent(world, { maxPerPerson: 1 });
  const [first, overlapping] = [await event.slot(), await event.slot({ start: at('10:15') })];
  const anna = await aPerson(world);

  const booking = await book(anna, first, { phone: '8 (900) 123-45-67', comment: '=1+1' });
  expect(booking).toMatchObject({ slotId: first.id, personId: anna.id, status: 'confirmed', heldUntil: null });
  expect(await freePlaces(world, event)).toEqual([0, 1]);

  // Neither the overlap nor the limit of one counts the booking against its own move.
  const moved = await anna.ok.post(`/bookings/${booking.id}/move`, { slotId: overlapping.id });
  expect(moved).toMatchObject({ id: booking.id, slotId: overlapping.id });
  expect(await freePlaces(world, event)).toEqual([1, 0]);
  expect(await anna.ok.get(`/bookings/${booking.id}`)).toMatchObject({
    start: '2027-04-05T07:15:00.000Z',
    phone: '+79001234567',
    comment: '=1+1',
    location: { name: 'Lipetsk', timeZone: 'Europe/Moscow' },
  });

  await anna.ok.post(`/bookings/${booking.id}/cancel`);
  expect(await anna.ok.post(`/bookings/${booking.id}/cancel`)).toMatchObject({ status: 'cancelled' });
  expect(await freePlaces(world, event)).toEqual([1, 1]);
  expect((await anna.ok.get('/me/bookings')).items).toMatchObject([{ status: 'cancelled', cancelReason: 'person' }]);
});

test('a failed move keeps the old place, and a move stays within its event', async () => {
  const world = await startWorld();
  const [event, other] = [await anEvent(world), await anEvent(world)];
  const [own, full, foreign] = [await event.slot(), await event.slot({ start: at('12:00') }), await other.slot()];
  const [anna, boris] = await somePeople(world, 2);
  const { id } = await book(anna, own);
  await book(boris, full);

  expect(await refusalOf(anna.post(`/bookings/${id}/move`, { slotId: full.id }))).toBe('409 slot_full');
  expect(await refusalOf(anna.post(`/bookings/${id}/move`, { slotId: foreign.id }))).toBe('400 invalid_request');
  expect(await anna.ok.get(`/bookings/${id}`)).toMatchObject({ slotId: own.id, status: 'confirmed' });
});

test('nobody is in two places at once, across events and on any date of a course', async () => {
  const world = await startWorld();
  const [event, club] = [await anEvent(world), await anEvent(world)];
  const anna = await aPerson(world);
  await book(anna, await event.slot({ minutes: 105 }));

  const tryBooking = async (slot) => refusalOf(anna.post('/bookings', { slotId: (await club.slot(slot)).id }));
  const meeting = (day, from, to) => ({ start: at(from, day), end: at(to, day) });
  expect(await tryBooking({ start: at('11:00') })).toBe('409 overlap');
  expect(await tryBooking({ dates: [meeting(2, '11:00', '12:00'), meeting(5, '11:00', '12:00')] })).toBe('409 overlap');
  expect(await tryBooking({ dates: [meeting(2, '11:00', '12:00'), meeting(9, '11:00', '12:00')] })).toBe('201');
  expect(await tryBooking({ start: at('11:45'), minutes: 15 })).toBe('201');
});

describe('an Idempotency-Key', () => {
  test('gives the first success again, to its own caller only, and refuses another body', async () => {
    const world = await startWorld();
    const slot = await (await anEvent(world)).slot({ capacity: 5 });
    const [anna, boris] = await somePeople(world, 2);
    const send = (who, more) => who.post('/bookings', { slotId: slot.id, ...more }, { 'idempotency-key': 'tap 1' });

    const taps = await Promise.all([send(anna), send(anna), send(anna)]);
    expect(taps.map((tap) => tap.status)).toEqual([201, 201, 201]);
    await anna.ok.post(`/bookings/${taps[0].body.id}/cancel`);
    for (const tap of [...taps, await send(anna)]) expect(tap.body).toEqual(taps[0].body);
    expect(await refusalOf(send(anna, { comment: 'changed' }))).toBe('422 key_reused');
    expect((await send(boris)).body.personId).toBe(boris.id);
  });

  test('does not keep a refusal', async () => {
    const world = await startWorld();
    const slot = await (await anEvent(world)).slot();
    const [anna, boris] = await somePeople(world, 2);
    const taken = await book(boris, slot);
    const send = () => anna.post('/bookings', { slotId: slot.id }, { 'idempotency-key': 'k' });
    expect(await refusalOf(send())).toBe('409 slot_full');
    await boris.ok.post(`/bookings/${taken.id}/cancel`);
    expect(await refusalOf(send())).toBe('201');
  });
});

test('the consent that was agreed to is stored with the booking, and an old one is asked for again', async () => {
  const world = await startWorld();
  const event = await anEvent(world, { consentText: 'I agree.' });
  const slot = await event.slot({ capacity: 3 });
  const [anna, boris] = await somePeople(world, 2);
  const moderator = await staffMember(world, 'moderator');

  expect(await refusalOf(anna.post('/bookings', { slotId: slot.id }))).toBe('409 consent_required');
  const { id } = await book(anna, slot, { consentVersionId: event.consentVersionId });
  const { consentVersionId } = await world.admin.ok.patch(`/events/${event.id}`, { consentText: 'I agree to more.' });
  const stale = boris.post('/bookings', { slotId: slot.id, consentVersionId: event.consentVersionId });
  expect(await refusalOf(stale)).toBe('409 consent_required');
  await book(moderator, slot, { personId: boris.id, consentVersionId });

  expect((await anna.ok.get(`/bookings/${id}`)).consentVersionId).toBe(event.consentVersionId);
  expect(await world.db.selectFrom('consents').selectAll().orderBy('personId').execute()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ personId: anna.id, consentVersionId: event.consentVersionId, recordedBy: null }),
      expect.objectContaining({ personId: boris.id, consentVersionId, recordedBy: moderator.id }),
    ]),
  );
});

test("a booking is its person's and the organisers' alone", async () => {
  const world = await startWorld();
  const slot = await (await anEvent(world)).slot({ capacity: 2 });
  const [anna, boris] = await somePeople(world, 2);
  const { id } = await book(anna, slot);

  expect(await refusalOf(boris.get(`/bookings/${id}`))).toBe('404 not_found');
  expect(await refusalOf(boris.post(`/bookings/${id}/cancel`))).toBe('404 not_found');
  expect(await refusalOf(boris.post('/bookings', { slotId: slot.id, personId: anna.id }))).toBe('403 forbidden');
  expect(await refusalOf(boris.post('/bookings', { slotId: slot.id, extraPlace: true }))).toBe('403 forbidden');
  expect((await boris.ok.get('/me/bookings')).items).toEqual([]);
});

test("organisers page through an event's bookings and filter them", async () => {
  const world = await startWorld();
  const event = await anEvent(world);
  const [late, early] = [await event.slot({ start: at('15:00') }), await event.slot({ capacity: 2 })];
  const semyonov = await aPerson(world, { name: 'Семёнов Пётр', personnelNumber: '00417', phone: '+79005550101' });
  const [anna, boris] = await somePeople(world, 2);
  const [last, first, second] = [await book(semyonov, late), await book(anna, early), await book(boris, early)];
  await boris.ok.post(`/bookings/${second.id}/cancel`);
  const list = (query) => world.admin.ok.get(`/events/${event.id}/bookings?${new URLSearchParams(query)}`);
  const idsOf = async (query) => (await list(query)).items.map((booking) => booking.id);

  const { next } = await list({ limit: 2 });
  expect([...(await idsOf({ limit: 2 })), ...(await idsOf({ cursor: next }))]).toEqual([first.id, second.id, last.id]);
  expect(await idsOf({ status: 'cancelled' })).toEqual([second.id]);
  expect(await idsOf({ from: at('12:00') })).toEqual([last.id]);
  for (const search of ['СЕМЕН', '00417', '8 900 555-01-01', last.code])
    expect(await idsOf({ search })).toEqual([last.id]);
  expect(await idsOf({ search: '%' })).toEqual([]);
});

test("staff cannot book another team's outsider, and so learn who they are", async () => {
  const world = await startWorld();
  const [ours, theirs] = [
    await world.admin.ok.post('/teams', { name: 'A' }),
    await world.admin.ok.post('/teams', { name: 'B' }),
  ];
  const slot = await (await anEvent(world, { teamId: ours.id, audience: 'guests' })).slot();
  const theirEvent = await anEvent(world, { teamId: theirs.id, audience: 'guests' });
  const guest = await world.nobody.ok.post(`/events/${theirEvent.id}/guests`, { name: 'Vera', phone: '+79001234567' });
  const moderator = await staffMember(world, 'moderator', { teamId: ours.id });
  expect(await refusalOf(moderator.post('/bookings', { slotId: slot.id, personId: guest.id }))).toBe('404 not_found');
  expect(await refusalOf(moderator.post('/bookings', { slotId: slot.id, personId: (await aPerson(world)).id }))).toBe(
    '201',
  );
});
