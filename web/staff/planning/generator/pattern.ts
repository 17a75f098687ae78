import type { Wire } from '../../../../src/contract/common.ts';
import type { Pattern } from '../../../../src/contract/planning.ts';
import { plainlyOvernight } from '../../../../src/contract/working-hours.ts';
import { isDate } from '../../../ui/dates.ts';
import type { Search } from '../../../ui/navigation.tsx';
import { addDays, todayAt, weekdayOf } from '../dates.ts';
import type { Plan } from '../plan.tsx';
import { firstSubject, type SlotSubject } from '../slot-fields.tsx';

type Typed = number | string;

export interface PatternForm extends SlotSubject {
  firstDate: string;
  lastDate: string;
  weekdays: string[];
  exceptDates: string[];
  /** The one that is still in its field. It counts like the others. */
  exceptDate: string;
  from: string;
  to: string;
  /** Asked only where the hours could be a slip. */
  overnight: boolean;
  minutes: Typed;
  gap: Typed;
  capacity: Typed;
  breaks: { from: string; to: string }[];
  course: boolean;
}

/** The working days of next week. */
export function firstPattern(plan: Plan, search: Search): PatternForm {
  const today = todayAt(plan);
  const firstDate = addDays(today, 8 - weekdayOf(today));
  return {
    ...firstSubject(plan, search),
    firstDate,
    lastDate: addDays(firstDate, 6),
    weekdays: ['1', '2', '3', '4', '5'],
    exceptDates: [],
    exceptDate: '',
    from: '09:00',
    to: '13:00',
    overnight: false,
    minutes: 20,
    gap: '',
    capacity: 1,
    breaks: [],
    course: false,
  };
}

/** Whether the hours end on the next day, when that is `plain` or must be `asked`. */
export function nightOf({ from, to }: PatternForm): 'plain' | 'asked' | undefined {
  if (!from || !to || to > from) return undefined;
  const minutesOf = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
  return plainlyOvernight(minutesOf(from), minutesOf(to)) ? 'plain' : 'asked';
}

/** Undefined while the form is not filled in. */
export function patternOf(form: PatternForm): Wire<typeof Pattern> | undefined {
  const { locationId, serviceId, specialistIds, roomIds, weekdays, minutes, gap, capacity, exceptDate, ...rest } = form;
  const timesGiven = [form, ...form.breaks].every(({ from, to }) => from && to);
  if (!locationId || !serviceId || !capacity || !timesGiven || weekdays.length === 0) return undefined;
  if (!isDate(form.firstDate) || !isDate(form.lastDate)) return undefined;
  return {
    ...rest,
    locationId,
    serviceId,
    resourceIds: [...specialistIds, ...roomIds],
    weekdays: weekdays.map(Number),
    exceptDates: isDate(exceptDate) ? [...form.exceptDates, exceptDate] : form.exceptDates,
    minutes: Number(minutes) || undefined,
    gap: Number(gap),
    capacity: Number(capacity),
  };
}
