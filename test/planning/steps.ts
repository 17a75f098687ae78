import { anEvent } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

/** An event with the steps of planning it. `generate` makes three visits from 9 to 10 on 5 April unless told otherwise. */
export async function planning(fields, worldOptions) {
  const world = await startWorld(worldOptions);
  const event = await anEvent(world, fields);
  const path = `/events/${event.id}`;
  const pattern = (more) => ({
    locationId: event.location.id,
    serviceId: event.service.id,
    firstDate: '2027-04-05',
    lastDate: '2027-04-05',
    from: '09:00',
    to: '10:00',
    minutes: 20,
    ...more,
  });
  return {
    world,
    event,
    path,
    pattern,
    resource: async (name, more) => (await world.admin.ok.post('/resources', { name, ...more })).id,
    generate: (more) => world.admin.ok.post(`${path}/slots/generate`, pattern(more)),
    async calendar(query, as = world.admin) {
      return (await as.ok.get(`${path}/calendar?${new URLSearchParams({ firstDate: '2027-04-05', ...query })}`)).slots;
    },
  };
}

export const picked = (slots) => slots.map(({ id, version }) => ({ id, version }));

/** Every meeting, as `04-05 09:00`. */
export const times = (slots) =>
  slots.flatMap(({ meetings }) => meetings.map(({ date, from }) => `${date.slice(5)} ${from}`));
