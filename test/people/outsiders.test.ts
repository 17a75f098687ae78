import { expect, test } from 'vitest';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startSmtp } from '../support/smtp.ts';
import { startWorld } from '../support/world.ts';

const DETAILS = { name: 'Anna', phone: '8 900 000-00-01', email: 'anna@example.com' };

test('a guest is always a new person, comes back with their code, and is no member', async () => {
  const world = await startWorld();
  const member = await aPerson(world, { ...DETAILS, name: 'Member' });
  const [club, staffOnly] = [await anEvent(world, { audience: 'guests' }), await anEvent(world)];
  const signUp = () => world.nobody.ok.post(`/events/${club.id}/guests`, DETAILS);
  const [first, second] = [await signUp(), await signUp()];
  expect(new Set([member.id, first.id, second.id]).size).toBe(3);
  expect((await world.admin.ok.get('/people')).items).toMatchObject([{ name: 'Member', emailShared: false }]);

  const booking = await world.as(first.token).ok.post('/bookings', { slotId: (await club.slot()).id });
  expect((await world.as(second.token).get(`/bookings/${booking.id}`)).status).toBe(404);
  const back = world.as((await world.nobody.ok.post('/sessions', { code: first.code })).token);
  expect((await back.ok.get('/me/bookings')).items).toMatchObject([{ id: booking.id }]);
  expect(await back.ok.patch('/me', { name: 'Anna K.' })).toMatchObject({
    kind: 'guest',
    name: 'Anna K.',
    phone: '+79000000001',
  });
  expect((await back.get(`/events/${staffOnly.id}/slots`)).status).toBe(404);
  expect((await member.patch('/me', { name: 'Boss' })).status).toBe(400);
  expect((await world.admin.post('/roles', { personId: first.id, role: 'reception' })).status).toBe(400);
});

test('only a published event for guests takes them, and only so many from one address', async () => {
  const world = await startWorld({ env: { SIGN_UPS_PER_ADDRESS: '2' } });
  const signUp = async (event, details = DETAILS, who = world.nobody) =>
    (await who.post(`/events/${event.id}/guests`, details)).status;
  expect(await signUp(await anEvent(world))).toBe(404);
  expect(await signUp(await anEvent(world, { audience: 'guests', status: 'draft' }))).toBe(404);
  expect(await signUp(await anEvent(world, { audience: 'verified' }))).toBe(403);

  const club = await anEvent(world, { audience: 'guests' });
  expect(await signUp(club, { ...DETAILS, phone: '123' })).toBe(400);
  expect([await signUp(club), await signUp(club), await signUp(club)]).toEqual([201, 201, 429]);
  expect(await signUp(club, DETAILS, world.admin)).toBe(201);
  const reception = await staffMember(world, 'reception', { locationId: club.location.id });
  expect(await reception.ok.post(`/events/${club.id}/people`, DETAILS)).toMatchObject({ kind: 'guest' });
});

test("a verified address returns to its own outsider's record, never to a member's or a guest's", async () => {
  const smtp = await startSmtp();
  // Sign-ins that succeed are never limited, however many come from one address.
  const world = await startWorld({ env: { ...smtp.env, SIGN_UPS_PER_ADDRESS: '2' } });
  const event = await anEvent(world, { audience: 'verified' });
  const member = await aPerson(world, DETAILS);
  const guest = await world.nobody.ok.post(
    `/events/${(await anEvent(world, { audience: 'guests' })).id}/guests`,
    DETAILS,
  );
  async function verify(email, eventId, name) {
    const { challenge } = await world.nobody.ok.post('/email-codes', { email, eventId });
    const [code] = /\d{8}/.exec((await smtp.next(email)).text);
    const { token } = await world.nobody.ok.post('/sessions/email', { challenge, code, name });
    return world.as(token).ok.get('/me');
  }

  const outsider = await verify(DETAILS.email, event.id, 'First');
  expect(outsider).toMatchObject({ kind: 'verified', name: 'First' });
  expect([member.id, guest.id]).not.toContain(outsider.id);
  expect(await verify(DETAILS.email, event.id, 'Second')).toEqual(outsider);
  expect((await verify(DETAILS.email)).id).toBe(member.id);

  const stranger = await verify('ivan@example.com', event.id, 'Ivan');
  expect(await verify('ivan@example.com')).toEqual(stranger);
  const reception = await staffMember(world, 'reception', { eventId: event.id });
  expect((await reception.ok.get('/people/lookup?search=Ivan')).items).toMatchObject([{ contact: 'i…@example.com' }]);
  expect(
    (await world.nobody.post('/email-codes', { email: 'ivan@example.com', eventId: (await anEvent(world)).id })).status,
  ).toBe(404);
});

test("a location's staff know the guests who came there, and those who have yet to choose", async () => {
  const world = await startWorld();
  const club = await anEvent(world, { audience: 'guests' });
  const [here, there] = [club.location, await club.addLocation()];
  const aGuest = (name) => world.nobody.ok.post(`/events/${club.id}/guests`, { ...DETAILS, name: `Guest ${name}` });
  const [booked, waiting, undecided] = [await aGuest('booked'), await aGuest('waiting'), await aGuest('undecided')];
  await world.as(booked.token).ok.post('/bookings', { slotId: (await club.slot()).id });
  await world.as(waiting.token).ok.post('/waitlist', { serviceId: club.service.id, locationId: here.id });
  const [ours, theirs, organiser] = [
    await staffMember(world, 'reception', { locationId: here.id }),
    await staffMember(world, 'reception', { locationId: there.id }),
    await staffMember(world, 'reception', { eventId: club.id }),
  ];
  const knownTo = async (staff) => (await staff.ok.get('/people/lookup?search=guest')).items.map(({ id }) => id);

  for (const staff of [ours, organiser]) expect(await knownTo(staff)).toEqual([booked.id, undecided.id, waiting.id]);
  expect(await knownTo(theirs)).toEqual([undecided.id]);
  const slot = await club.slot({ locationId: there.id, start: '2027-04-06T10:00:00+03:00' });
  world.clock.set(Date.parse(slot.start) - 3_600_000);
  const bookFor = async ({ id }) => (await theirs.post('/bookings', { slotId: slot.id, personId: id })).status;
  expect([await bookFor(booked), await bookFor(undecided)]).toEqual([404, 201]);
});

test("an outsider's contact is whole only for staff who may read their bookings", async () => {
  const world = await startWorld();
  const [club, other] = [await anEvent(world, { audience: 'guests' }), await anEvent(world)];
  const guest = await world.nobody.ok.post(`/events/${club.id}/guests`, { ...DETAILS, phone: '+79005551234' });
  await world.as(guest.token).ok.post('/bookings', { slotId: (await club.slot()).id });
  const manager = await staffMember(world, 'manager', { locationId: club.location.id });
  const reception = await staffMember(world, 'reception', { eventId: club.id });
  for (const elsewhere of [{ eventId: other.id }, { locationId: (await club.addLocation()).id }])
    await world.admin.ok.post('/roles', { personId: reception.id, role: 'moderator', ...elsewhere });
  const contacts = async (staff, query) =>
    (await staff.ok.get(`/people/lookup?${new URLSearchParams(query)}`)).items.map(({ contact }) => contact);

  expect(await contacts(reception, { ids: guest.id })).toEqual(['…1234']);
  for (const search of ['Anna', '1234', '8 900 555-12-34', 'Anna@example.com']) {
    expect(await contacts(manager, { search })).toEqual(['+79005551234']);
    expect(await contacts(reception, { search })).toEqual(['…1234']);
  }
  for (const search of ['51234', '9005', 'na@example.com']) {
    expect(await contacts(manager, { search })).toEqual(['+79005551234']);
    expect(await contacts(reception, { search })).toEqual([]);
  }
});
