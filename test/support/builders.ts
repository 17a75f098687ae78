let count = 0;

/** A signed-in member: the person's fields and `code`, with the API client's methods. */
export async function aPerson(world, fields = {}) {
  const person = await world.admin.ok.post('/people', { name: `Person ${++count}`, ...fields });
  const { code } = await world.admin.ok.post(`/people/${person.id}/personal-code`);
  const { token } = await world.nobody.ok.post('/sessions', { code });
  return { ...person, code, ...world.as(token) };
}

export async function somePeople(world, howMany, fields = {}) {
  const people = [];
  while (people.length < howMany) people.push(await aPerson(world, fields));
  return people;
}

/** A member with a role, for the installation or the given `{teamId}`, `{eventId}` or `{locationId}`. */
export async function staffMember(world, role, scope = {}) {
  const person = await aPerson(world);
  await world.admin.ok.post('/roles', { personId: person.id, role, ...scope });
  return person;
}

/**
 * A published event with one `location` in Moscow and one `service`, whose fields may be given too.
 * `event.slot()` adds a half-hour slot for one, by default on 5 April 2027 at 10:00 Moscow time.
 */
export async function anEvent(world, { location = {}, service = {}, ...fields } = {}) {
  const { post } = world.admin.ok;
  const event = await post('/events', { title: 'Health week', status: 'published', ...fields });
  const addLocation = (more) =>
    post(`/events/${event.id}/locations`, { name: `Clinic ${++count}`, timeZone: 'Europe/Moscow', ...more });
  const addService = (more) => post(`/events/${event.id}/services`, { name: `Check-up ${++count}`, ...more });
  const built = { ...event, addLocation, addService };
  built.location = await addLocation({ name: 'Lipetsk', ...location });
  built.service = await addService({ name: 'Cardiologist', ...service });
  built.slot = async ({ start = '2027-04-05T10:00:00+03:00', minutes = 30, ...more } = {}) => {
    const when = more.dates ? {} : { start, end: new Date(Date.parse(start) + minutes * 60_000).toISOString() };
    const slot = { locationId: built.location.id, serviceId: built.service.id, capacity: 1, ...when, ...more };
    return (await post(`/events/${event.id}/slots`, { slots: [slot] })).items[0];
  };
  return built;
}
