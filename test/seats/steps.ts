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
