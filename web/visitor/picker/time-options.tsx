import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { localDate } from '../../ui/formats.ts';
import { type ChosenFlow, pathWithin } from './flow.ts';
import { placesNote } from './notes.ts';
import { opensAt, phaseOf, slotStateOf } from '../../ui/visitor/rules.ts';
import { type Note, Option, Options } from './step.tsx';
import type { Slot } from '../../ui/shapes.ts';

interface TimeOptionsProps {
  flow: ChosenFlow;
  slots: Slot[];
  withDay?: boolean;
  /** The choice takes the place of the current one in the browser's history. */
  replace?: boolean;
}

export function TimeOptions({ flow, slots, withDay, replace }: TimeOptionsProps): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const { event, resources } = flow.catalogue;
  const zone = flow.location.timeZone;
  const specialists = new Map(resources.filter(({ kind }) => kind === 'specialist').map(({ id, name }) => [id, name]));

  function offerOf(slot: Slot): { to?: string; note: Note } {
    const slotState = slotStateOf(slot, flow.mine, flow.moving?.id);
    if (slotState.kind === 'mine')
      return { to: `/bookings/${slotState.booking.id}`, note: { text: t('places.mine'), tone: 'good' } };
    if (slotState.kind === 'overlap') return { note: { text: t('places.overlap'), tone: 'quiet' } };
    if (slotState.kind === 'full') return { note: placesNote(t, 0) };
    const to = pathWithin(flow, { day: localDate(slot.start, zone), slot: slot.id });
    const opens = opensAt(event, slot);
    // Until the event opens its countdown says so once for all.
    if (opens <= flow.now || phaseOf(event, flow.now) !== 'open')
      return { to, note: placesNote(t, slot.free, slot.capacity) };
    return { to, note: { text: t('places.opens', { when: format.dateTime(opens, zone) }), tone: 'quiet' } };
  }

  return (
    <Options>
      {slots.map((slot) => {
        const { start, end } = slot.dates?.[0] ?? slot;
        const time = format.timeRange(start, end, zone);
        const course =
          slot.dates && t('course', { count: slot.dates.length, dates: format.dateRange(slot.start, slot.end, zone) });
        const who = slot.resourceIds?.map((id) => specialists.get(id)) ?? [];
        return (
          <Option
            key={slot.id}
            title={
              <>
                {withDay && `${format.shortDay(start, zone)} · `}
                <span style={{ whiteSpace: 'nowrap' }}>{time}</span>
              </>
            }
            detail={[course, ...who].filter(Boolean).join(' · ')}
            replace={replace}
            {...offerOf(slot)}
          />
        );
      })}
    </Options>
  );
}
