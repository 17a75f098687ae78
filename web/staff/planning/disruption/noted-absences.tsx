import { Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type * as Planning from '../../../../src/contract/planning.ts';
import { api } from '../../../ui/client.ts';
import { useFormat } from '../../../ui/format.ts';
import { useAction } from '../../../ui/queries.ts';
import { useAll } from '../../../ui/reads.ts';
import { ProblemAlert } from '../../../ui/states.tsx';
import { type Plan, resourceOptions } from '../plan.tsx';

export type Absence = Wire<typeof Planning.Absence>;
type Noted = Wire<typeof Planning.NotedAbsence>;

export function NotedAbsences({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const { data: absences = [], error } = useAll('/events/{id}/absences', { id: plan.eventId });
  const remove = useAction(
    (id: string) => api.post('/events/{id}/absences/remove', { id: plan.eventId, body: { id } }),
    { done: t('absence.removed') },
  );
  if (absences.length === 0) return <ProblemAlert error={error} />;

  function periodOf({ firstDate, from = '00:00', lastDate, to = '24:00' }: Noted): string {
    const [first, last] = [format.date(firstDate, 'UTC'), format.date(lastDate, 'UTC')];
    const wholeDays = from === '00:00' && to === '24:00';
    if (firstDate === lastDate) return wholeDays ? first : `${first}, ${from}–${to}`;
    return wholeDays ? `${first} – ${last}` : `${first}, ${from} – ${last}, ${to}`;
  }
  return (
    <Card component="section" aria-label={t('absence.noted')}>
      <Title order={2}>{t('absence.noted')}</Title>
      <Text c="dimmed" size="sm" mb="sm">
        {t('absence.notedHint')}
      </Text>
      <Stack gap="xs">
        {absences.map((absence) => {
          const name = resourceOptions(plan, [absence.resourceId])[0]?.name;
          const period = periodOf(absence);
          return (
            <Group key={absence.id} justify="space-between" wrap="nowrap">
              <Text>
                {name} · <span style={{ display: 'inline-block' }}>{period}</span>
              </Text>
              <Button
                variant="subtle"
                flex="none"
                aria-label={`${t('absence.remove')}: ${name}, ${period}`}
                disabled={remove.isPending}
                onClick={() => remove.mutate(absence.id)}
              >
                {t('absence.remove')}
              </Button>
            </Group>
          );
        })}
      </Stack>
    </Card>
  );
}

/** For a period without slots, such as a holiday that is known before the schedule is made. */
export function NoteButton({ plan, absence }: { plan: Plan; absence: Absence }): ReactNode {
  const { t } = useTranslation('planning');
  const note = useAction(() => api.post('/events/{id}/absences', { id: plan.eventId, body: absence }), {
    done: t('absence.wasNoted'),
  });
  return (
    <Button variant="default" loading={note.isPending} onClick={() => note.mutate()}>
      {t('absence.note')}
    </Button>
  );
}
