import { expect, onTestFinished, test } from 'vitest';
import { anEvent, aPerson, somePeople } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { at, book, bookingsOf, freePlaces, refusalOf, statusesOf, waitFor } from './steps.ts';

test('slots are added all or none, and only in combinations that belong together', async () => {
  const world = await startWorld();
  const [event, other] = [await anEvent(world), await anEvent(world)];
  const onlyThere = await event.addService({ locationIds: [(await event.addLocation()).id] });
  const team = await world.admin.ok.post('/teams', { name: 'Club' });
  const foreign = await world.admin.ok.post('/resources', { name: 'Coach', teamId: team.id });
  const good = {
    locationId: event.location.id,
    serviceId: event.service.id,
    start: at('10:00'),
    end: at('11:00'),
    capacity: 1,
  };
  const fieldRefused = async (change) =>
    (await world.admin.post(`/events/${event.id}/slots`, { slots: [good, { ...good, ...change }] })).body.fields[0]
      .field;

  expect(await fieldRefused({ locationId: other.location.id })).toBe('slots.1.locationId');
  expect(await fieldRefused({ serviceId: other.service.id })).toBe('slots.1.serviceId');
  expect(await fieldRefused({ serviceId: onlyThere.id })).toBe('slots.1.serviceId');
  expect(await fieldRefused({ resourceIds: [foreign.id] })).toBe('slots.1.resourceIds');
  expect(await fieldRefused({ end: at('10:00') })).toBe('slots.1.end');
  expect(await fieldRefused({ start: '2027-04-05T10:00:00' })).toBe('slots.1.start');
  expect(await fieldRefused({ capacity: 0 })).toBe('slots.1.capacity');
  expect(await freePlaces(world, event)).toEqual([]);
});

test('a resource is never in two slots at once, across events; a withdrawn slot frees it', async () => {
  const world = await startWorld();
  const [event, other] = [await anEvent(world), await anEvent(world)];
  const resourceIds = [(await world.admin.ok.post('/resources', { name: 'Dr Orlova' })).id];
  const first = await event.slot({ resourceIds });
  const next = await other.slot({ resourceIds, start: at('10:30') });

  await expect(other.slot({ resourceIds, start: at('09:45') })).rejects.toThrow('resource_busy');
  const earlier = () => world.admin.patch(`/slots/${next.id}`, { start: at('10:15'), end: at('10:45') });
  expect(await refusalOf(earlier())).toBe('409 resource_busy');
  await world.admin.ok.post(`/slots/${first.id}/withdraw`, { reason: 'Ill' });
  expect(await refusalOf(earlier())).toBe('200');
  expect((await world.admin.post(`/slots/${first.id}/restore`)).body.clashes).toMatchObject([
    { otherSlotId: next.id, start: '2027-04-05T07:15:00.000Z', timeZone: 'Europe/Moscow' },
  ]);
  await world.admin.ok.delete(`/slots/${next.id}`);
  expect(await world.admin.ok.post(`/slots/${first.id}/restore`)).toMatchObject({ free: 1 });
  await expect(other.slot({ resourceIds })).rejects.toThrow('resource_busy');
});

test('an edit never drops below what is booked, overwrites another edit, or doubles a person', async () => {
  const world = await startWorld();
  const event = await anEvent(world);
  const [slot, noon] = [await event.slot({ capacity: 2 }), await event.slot({ start: at('12:00') })];
  const [anna, boris] = await somePeople(world, 2);
  await Promise.all([book(anna, slot), book(boris, slot), book(boris, noon)]);
  const edit = (body) => refusalOf(world.admin.patch(`/slots/${slot.id}`, body));

  expect(await edit({ capacity: 1 })).toBe('409 wrong_state');
  expect(await edit({ start: at('12:00'), end: at('12:30') })).toBe('409 overlap');
  expect(await edit({ start: at('11:00'), end: at('11:30'), version: slot.version })).toBe('200');
  expect(await edit({ capacity: 5, version: slot.version })).toBe('409 stale');
  expect(await bookingsOf(anna)).toMatchObject([{ start: '2027-04-05T08:00:00.000Z' }]);
  expect(await refusalOf(world.admin.delete(`/slots/${slot.id}`))).toBe('409 wrong_state');
});

test('the displaced go to the head of the waitlist, and their places to nobody', async () => {
  const world = await startWorld();
  const event = await anEvent(world, { maxPerPerson: 1 });
  const slot = await event.slot({ capacity: 2 });
  const [anna, boris, vera] = await somePeople(world, 3);
  await book(anna, slot);
  world.clock.advance('PT1M');
  await book(boris, slot);
  await waitFor(vera, event);

  await world.admin.ok.post(`/slots/${slot.id}/withdraw`, { reason: 'The doctor is ill' });
  expect(await bookingsOf(anna)).toMatchObject([{ cancelReason: 'withdrawn', withdrawnReason: 'The doctor is ill' }]);
  expect(await refusalOf(vera.post('/bookings', { slotId: slot.id }))).toBe('409 slot_withdrawn');
  await event.slot({ start: at('15:00') });
  expect(await statusesOf(anna, boris, vera)).toEqual(['cancelled,confirmed', 'cancelled', '']);
});

test('visitors see the slots ahead in events meant for them; staff see past ones too', async () => {
  const world = await startWorld();
  const [event, draft] = [await anEvent(world), await anEvent(world, { status: 'draft' })];
  await event.slot({ start: '2027-03-01T10:00:00Z' });
  const ahead = await event.slot();
  const anna = await aPerson(world);

  expect((await anna.ok.get(`/events/${event.id}/slots`)).items.map((slot) => slot.id)).toEqual([ahead.id]);
  expect(await freePlaces(world, event)).toEqual([1, 1]);
  expect(await refusalOf(anna.get(`/events/${draft.id}/slots`))).toBe('404 not_found');
  expect(await refusalOf(world.nobody.get(`/events/${event.id}/slots`))).toBe('401 unauthenticated');
  await world.admin.ok.patch(`/events/${event.id}`, { status: 'draft' });
  expect(await refusalOf(anna.get(`/events/${event.id}/slots`))).toBe('404 not_found');
});

test('a page on one instance hears of a booking on another, until the event is hidden', async () => {
  const world = await startWorld({ background: true });
  const other = await startWorld({
    databaseUrl: world.databaseUrl,
    clock: world.clock,
    listen: true,
    background: true,
  });
  const event = await anEvent(world, { audience: 'guests' });
  const slot = await event.slot({ capacity: 3 });
  const anna = await aPerson(world);

  const abort = new AbortController();
  onTestFinished(() => abort.abort());
  const { body } = await fetch(`${other.url}/api/v1/events/${event.id}/live`, { signal: abort.signal });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const readUntil = async (wanted) => {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
      if (wanted(chunk.value)) return 'heard';
    return 'ended';
  };
  // The new slot may be announced after the stream opens, and a page told to reload would learn the count that way.
  const booked = (text) => text.includes(`"${slot.id}":`) || text.includes('reload');
  await book(anna, slot);
  expect(await readUntil(booked)).toBe('heard');
  await book(await aPerson(world), slot);
  expect(await readUntil((text) => text.includes(`"${slot.id}":1`))).toBe('heard');
  await world.admin.ok.patch(`/events/${event.id}`, { status: 'draft' });
  expect(await readUntil(() => false)).toBe('ended');
});
