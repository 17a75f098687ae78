/** A time in Moscow, in April 2027. */
export function at(time, day = 5) {
  return `2027-04-${String(day).padStart(2, '0')}T${time}:00+03:00`;
}

export function book(person, slot, more = {}) {
  return person.ok.post('/bookings', { slotId: slot.id, ...more });
}

export function waitFor(person, event, more = {}) {
  return person.ok.post('/waitlist', { serviceId: event.service.id, ...more });
}

/** `409 slot_full`, or the bare status of a success. */
export async function refusalOf(call) {
  const { status, body } = await call;
  return status < 300 ? String(status) : `${status} ${body.code}`;
}

/** In order of the slots' starts. */
export async function freePlaces(world, event) {
  return (await world.admin.ok.get(`/events/${event.id}/slots`)).items.map((slot) => slot.free);
}

export async function bookingsOf(person) {
  return (await person.ok.get('/me/bookings')).items;
}

export async function statusesOf(...people) {
  return Promise.all(people.map(async (person) => (await bookingsOf(person)).map(({ status }) => status).join()));
}

/** Each is a name, or a name and a birth date. */
export async function dependantsOf(owner, ...whom) {
  const added = [];
  for (const [name, birthDate] of whom.map((one) => [one].flat()))
    added.push(await owner.ok.post('/me/dependants', { name, birthDate }));
  return added;
}

export function itemsFor(slot, ...attendees) {
  return attendees.map(({ id }) => ({ slotId: slot.id, attendeeId: id }));
}

export const roubles = (amount) => ({ amountMinor: amount * 100, currency: 'RUB' });

/** Cash at the desk, for a booking or an order. */
export function payCash(world, { orderId, id }, amount, more = {}) {
  return world.admin.ok.post(`/orders/${orderId ?? id}/payments`, { ...roubles(amount), method: 'cash', ...more });
}

/** An order's state and its bill in roubles, leaving out what is zero. */
export async function sumsOf(world, { orderId, id }) {
  const { status, bill } = await world.admin.ok.get(`/orders/${orderId ?? id}`);
  const sums = ['discount', 'paid', 'due', 'owedBack', 'refunding'].filter((name) => bill[`${name}Minor`] !== 0);
  return [status, ...sums.map((name) => `${name} ${bill[`${name}Minor`] / 100}`)].join(', ');
}
