import { Anchor, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type * as Planning from '../../../src/contract/planning.ts';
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
    <Table.ScrollContainer minWidth={300} maxHeight={maxHeight} type="native" tabIndex={0}>
      <Table stickyHeader>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('absence.person')}</Table.Th>
            <Table.Th>{t('absence.booking')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {people.map(({ bookingId, person, serviceId, locationId, from, fate, to, overLimit }) => (
            <Table.Tr key={bookingId} style={{ verticalAlign: 'top' }}>
              <Table.Td>
                {person?.name}
                <Text c="dimmed" size="xs">
                  {person?.personnelNumber}
                  {person?.personnelNumber && person.phone && ' · '}
                  {person?.phone && (
                    <Anchor inherit href={`tel:${person.phone}`}>
                      {person.phone}
                    </Anchor>
                  )}
                </Text>
              </Table.Td>
              <Table.Td>
                {when(from)}
                <Text c="dimmed" size="xs">
                  {plan.nameOf(serviceId)} · {plan.nameOf(locationId)}
                </Text>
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
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
