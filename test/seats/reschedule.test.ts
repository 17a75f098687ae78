import { expect, test } from 'vitest';
import { booking, DAY, HOUR, MONDAY, NOTHING_TYPED, slot, stateOf, turn, verdictOf } from './memory.ts';

const at = (hour) => MONDAY + hour * HOUR;
const EARLY = MONDAY - 3 * DAY;
const hourly = (...hours) => hours.map((hour) => slot(`${hour}`, at(hour)));
const change = (more) => ({
  kind: 'reschedule',
  added: { slotIds: [] },
  removed: 0,
  edits: [],
  withdrawals: [],
  ...more,
});
const withdrawal = (more) => ({ withdrawals: [{ slotId: '11', ...more }] });
const moving = { ...withdrawal(), rehouse: { avoidSlotIds: [] } };
function shift(hour, askFirst = true) {
  const { times, localDate } = slot('', at(hour));
  return { edits: [{ slotId: '11', when: { times, localDate } }], askFirst };
}

/** Anna has the visit at 11 on Monday. */
function annaAtEleven({ free = [], arrived, slots = hourly(11), ...given }) {
  const { state, outcomes } = turn(
    stateOf({ slots: [...slots, ...hourly(...free)], ...given }),
    [booking('anna', '11')],
    EARLY,
  );
  const attend = { kind: 'attend', bookingId: outcomes[0].booking.id, attendance: 'arrived' };
  return arrived ? turn(state, [attend], EARLY).state : state;
}

const visitsOf = (state, who = 'anna') =>
  state.bookings
    .filter(({ personId }) => personId === who)
    .map(({ status, times, attendance }) => [status, (times[0][0] - MONDAY) / HOUR, attendance ?? []].flat().join(' '))
    .join(', ');

const closed = { event: { closesAt: MONDAY } };
const course = [
  slot('11', at(11), {
    times: [
      [at(11), at(12)],
      [at(35), at(36)],
    ],
    endsAt: at(36),
  }),
];

// prettier-ignore
test.each([
  ['withdrawn before it starts', {}, at(10), withdrawal(), 'cancelled 11'],
  ['withdrawn under way, with nobody there', {}, at(11.5), withdrawal(), 'cancelled 11'],
  ['withdrawn under way, with her there', { arrived: true }, at(11), withdrawal(), 'too_late took_place'],
  ['withdrawn when it is over', {}, at(12), withdrawal(), 'too_late took_place'],
  ['a course withdrawn after its first meeting', { slots: course }, at(12), withdrawal(), 'too_late took_place'],
  ['called off except for her, who is there', { arrived: true }, at(11), withdrawal({ exceptArrived: true }), 'confirmed 11 arrived'],
  ['called off except for others who are there', {}, at(11), withdrawal({ exceptArrived: true }), 'cancelled 11'],
  ['withdrawn only if empty', {}, EARLY, withdrawal({ onlyIfEmpty: true }), 'wrong_state booked_meanwhile'],
  ['withdrawn after a preview without her', {}, EARLY, withdrawal({ bookingIds: new Set() }), 'stale bookings_changed'],
  ['the waitlist gives the nearest, not the earliest', { free: [7, 13] }, EARLY, withdrawal(), 'cancelled 11, confirmed 13'],
  ['the nearest is earlier', { free: [7, 10, 13] }, EARLY, withdrawal(), 'cancelled 11, confirmed 10'],
  ['of two as near, the later', { free: [10, 12] }, EARLY, withdrawal(), 'cancelled 11, confirmed 12'],
  ['the waitlist asks one who has arrived', { free: [60], arrived: true }, at(10), withdrawal(), 'cancelled 11 arrived, offered 60'],
  ['moved earlier with notice', { free: [8, 15] }, at(8) - DAY, moving, 'confirmed 8'],
  ['moved earlier within the notice', { free: [8, 15] }, at(8) - DAY + 1, moving, 'cancelled 11, offered 8'],
  ['moved later within the notice', { free: [8, 12] }, at(7), moving, 'confirmed 12'],
  ['moved after closing, when nothing can be accepted', { free: [8, 15], ...closed }, at(7), moving, 'confirmed 15'],
  ['moved after arriving', { free: [12], arrived: true }, at(10), moving, 'cancelled 11 arrived, offered 12'],
  ['moved, but not over her other booking', { free: [12, 14], elsewhere: [{ personId: 'anna', times: [[at(12), at(13)]], heldUntil: null }] }, EARLY, moving, 'confirmed 14'],
  ['moved, but not to another service', { slots: [...hourly(11), slot('lab', at(12), { serviceId: 'lab' })] }, EARLY, moving, 'cancelled 11'],
  ['moved, but not to a slot to avoid', { free: [12, 14] }, EARLY, { ...moving, rehouse: { avoidSlotIds: ['12'] } }, 'confirmed 14'],
  ['a course is not moved to a single visit', { slots: course, free: [13], event: { waitlistMode: 'notify' } }, EARLY, moving, 'cancelled 11'],
  ['shifted later within the notice', {}, at(7), shift(12), 'confirmed 12'],
  ['shifted earlier within the notice', {}, at(7), shift(8), 'cancelled 11, offered 8'],
  ['shifted earlier with her agreement', {}, at(7), shift(8, false), 'confirmed 8'],
  ['shifted after arriving', { arrived: true }, at(10), shift(12), 'cancelled 11 arrived, offered 12'],
  ['shifted after arriving, with her agreement', { arrived: true }, at(10), shift(12, false), 'confirmed 12 arrived'],
  ['shifted to a day on which she has not arrived', { arrived: true }, at(10), shift(35, false), 'confirmed 35'],
  ['shifted while she is being seen', { arrived: true }, at(11), shift(13), 'too_late took_place'],
  ['its time is corrected afterwards', { arrived: true }, at(14), shift(10), 'confirmed 10 arrived'],
])('a booked slot: %s', (_name, given, now, command, expected) => {
  const { state, outcomes } = turn(annaAtEleven(given), [change(command)], now);
  expect(outcomes[0].code ? verdictOf(outcomes[0]) : visitsOf(state)).toBe(expected);
});

test.each([
  [13, 'confirmed 13 arrived'],
  [35, 'confirmed 35'],
])('staff move someone who has arrived to hour %s', (hour, expected) => {
  const state = annaAtEleven({ free: [hour], arrived: true });
  const move = { kind: 'move', bookingId: state.bookings[0].id, slotId: `${hour}`, staff: true };
  expect(visitsOf(turn(state, [move], at(10)).state)).toBe(expected);
});

test('the waitlist asks before it moves someone who has arrived to a better time', () => {
  const state = annaAtEleven({ free: [10], arrived: true, event: { minNotice: 0 } });
  const wish = { kind: 'join', personId: 'anna', serviceId: 'doctor', locationId: null, fromAt: null, toAt: null };
  expect(visitsOf(turn(state, [{ ...wish, typed: NOTHING_TYPED }], at(9)).state)).toBe(
    'confirmed 11 arrived, offered 10',
  );
});

test('a restored slot goes back to whoever lost it, even past someone displaced since', () => {
  let { state } = turn(annaAtEleven({ free: [12] }), [booking('boris', '12')], EARLY);
  for (const slotId of ['11', '12']) ({ state } = turn(state, [change(withdrawal({ slotId }))], EARLY));
  ({ state } = turn(state, [change({ restored: { slotIds: ['11'], bookingIds: [state.bookings[0].id] } })], EARLY));
  expect([visitsOf(state), visitsOf(state, 'boris')]).toEqual(['cancelled 11, confirmed 11', 'cancelled 12']);
});

test('two lost visits of one service are each given back', () => {
  const booked = turn(stateOf({ slots: hourly(9, 11, 14, 16) }), [booking('anna', '11'), booking('anna', '14')], EARLY);
  const { state } = turn(booked.state, [change({ withdrawals: [{ slotId: '11' }, { slotId: '14' }] })], EARLY);
  expect(visitsOf(state)).toBe('cancelled 11, cancelled 14, confirmed 9, confirmed 16');
});

test('an earlier time that is offered for a lost one and missed leaves her waiting for a later', () => {
  const { state } = turn(annaAtEleven({ free: [8] }), [change(withdrawal())], at(7));
  const added = { ...state, slots: [...state.slots, ...hourly(15)] };
  expect(visitsOf(turn(added, [], at(8)).state)).toBe('cancelled 11, expired 8, offered 15');
});
