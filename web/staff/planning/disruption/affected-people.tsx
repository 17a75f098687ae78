import { Anchor, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type * as Planning from '../../../../src/contract/planning.ts';
import { useFormat } from '../../../ui/format.ts';
import type { Meeting, Plan } from '../plan.tsx';

export type Absence = Wire<typeof Planning.Absence>;
export type Impact = Wire<typeof Planning.Impact>;
export type Aftermath = Wire<typeof Planning.Aftermath>;

const COLOURS = {
  stays: 'green',
  shifted: 'blue',
  moved: 'blue',
  shortened: 'orange',
  displaced: 'red',
  rebooked: 'blue',
  offered: 'orange',
  cancelled: 'red',
};

/** With an `aftermath`, also what becomes of each. */
export function AffectedPeople({
  plan,
  impact,
  aftermath,
}: {
  plan: Plan;
  impact: Impact;
  aftermath?: Aftermath;
}): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  if (impact.people.length === 0) return <Text c="dimmed">{t('absence.nobody')}</Text>;
  const slots = new Map(impact.slots.map((slot) => [slot.id, slot]));
  const fates = new Map(aftermath?.people.map((person) => [person.bookingId, person]));
  const when = (meeting?: Meeting): string => (meeting ? `${format.date(meeting.date, 'UTC')}, ${meeting.from}` : '');
  return (
    <Table.ScrollContainer minWidth={300} maxHeight={520}>
      <Table stickyHeader>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('absence.person')}</Table.Th>
            <Table.Th>{t('absence.booking')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {impact.people.map(({ bookingId, slotId, name, personnelNumber, phone }) => {
            const { first, serviceId, locationId } = slots.get(slotId)!;
            const { fate, to } = fates.get(bookingId) ?? {};
            return (
              <Table.Tr key={bookingId} style={{ verticalAlign: 'top' }}>
                <Table.Td>
                  {name}
                  <Text c="dimmed" size="xs">
                    {personnelNumber}
                    {personnelNumber && phone && ' · '}
                    {phone && (
                      <Anchor inherit href={`tel:${phone}`}>
                        {phone}
                      </Anchor>
                    )}
                  </Text>
                </Table.Td>
                <Table.Td>
                  {when(first)}
                  <Text c="dimmed" size="xs">
                    {plan.nameOf(serviceId)} · {plan.nameOf(locationId)}
                  </Text>
                  {fate && (
                    <Text size="sm" fw={600} c={COLOURS[fate]}>
                      {t(`absence.fates.${fate}`, { when: when(to) })}
                    </Text>
                  )}
                </Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
