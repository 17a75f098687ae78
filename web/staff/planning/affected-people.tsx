import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type * as Planning from '../../../src/contract/planning.ts';
import { DataTable } from '../../ui/data-table.tsx';
import { Phone } from '../../ui/phone.tsx';
import { TwoLines } from '../../ui/two-lines.tsx';
import { useMeetingText } from './dates.ts';
import type { Plan } from './plan.tsx';

export type Aftermath = Wire<typeof Planning.Aftermath>;
type Fated = Aftermath['people'][number];
/** Before a change is chosen, nobody has a fate. */
export type Affected = Omit<Fated, 'fate'> & Partial<Fated>;

const COLOURS: Record<Planning.Fate, string> = {
  stays: 'green',
  shifted: 'blue',
  moved: 'blue',
  rebooked: 'blue',
  offered: 'orange',
  shortened: 'orange',
  displaced: 'red',
  cancelled: 'red',
};

export function losesBooking({ fate }: Fated): boolean {
  return fate === 'rebooked' || fate === 'offered' || fate === 'displaced' || fate === 'cancelled';
}

export function AffectedPeople({
  plan,
  people,
  maxHeight = 520,
}: {
  plan: Plan;
  people: Affected[];
  maxHeight?: number;
}): ReactNode {
  const { t } = useTranslation('planning');
  const when = useMeetingText();
  return (
    <DataTable
      alignTop
      scroll={{ minWidth: 300, maxHeight }}
      rows={people}
      rowKey={({ bookingId }) => bookingId}
      columns={[
        {
          heading: t('absence.person'),
          cell: ({ person }) => (
            <TwoLines
              details={[
                person?.ownerName && t('absence.bookedBy', { name: person.ownerName }),
                person?.personnelNumber,
                person?.phone && <Phone link number={person.phone} />,
              ]}
            >
              {person?.name}
            </TwoLines>
          ),
        },
        {
          heading: t('absence.booking'),
          cell: ({ serviceId, locationId, from, fate, to, overLimit }) => (
            <>
              <TwoLines details={[plan.nameOf(serviceId), plan.nameOf(locationId)]}>{when(from)}</TwoLines>
              {fate && (
                <Text size="sm" fw={600} c={COLOURS[fate]}>
                  {t(`absence.fates.${fate}`, { when: to && when(to) })}
                </Text>
              )}
              {overLimit && (
                <Text size="sm" fw={600} c="red">
                  {t('warnings.thisOneOverLimit')}
                </Text>
              )}
            </>
          ),
        },
      ]}
    />
  );
}
