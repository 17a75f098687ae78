import { Alert, Button, Card, Radio, SimpleGrid, Stack, Text, TextInput, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Remedy } from '../../../../src/contract/planning.ts';
import { api, problemOf } from '../../../ui/api.ts';
import { useFormat } from '../../../ui/format.ts';
import { showProblem } from '../../../ui/problems.ts';
import { refresh, useAction } from '../../../ui/queries.ts';
import { NamedSelect } from '../../../ui/selectors.tsx';
import { ProblemAlert } from '../../../ui/states.tsx';
import { useDryRun } from '../dry-run.ts';
import { picked, type Plan, resourceOptions } from '../plan.tsx';
import { NO_SHIFT, ShiftFields, shiftMinutes } from '../shift-fields.tsx';
import { type Absence, AffectedPeople, type Aftermath, type Impact } from './affected-people.tsx';

const KINDS = ['substitute', 'shift', 'move', 'withdraw'] as const;

interface RemedyFormProps {
  plan: Plan;
  absence: Absence;
  impact: Impact;
  onDone: (outcome: { impact: Impact; aftermath: Aftermath }) => void;
}

export function RemedyForm({ plan, absence, impact, onDone }: RemedyFormProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const form = useForm({
    initialValues: { kind: '' as Remedy['kind'] | '', resourceId: '', shift: NO_SHIFT, reason: '' },
  });
  const { kind, resourceId, shift, reason } = form.values;
  const { slots, people } = impact;

  function remedy(): Remedy | undefined {
    if (kind === 'substitute') return resourceId ? { kind, resourceId } : undefined;
    if (kind === 'shift') return shiftMinutes(shift) ? { kind, minutes: shiftMinutes(shift) } : undefined;
    return kind ? { kind } : undefined;
  }
  const path = `${plan.path}/disruption`;
  const body = remedy() && { ...absence, slots: picked(slots), remedy: remedy() };
  const dryRun = useDryRun<Aftermath>(path, body);
  const callsOff = kind === 'move' || kind === 'withdraw';
  const apply = useAction(
    () => api.post<Aftermath>(path, { ...body, remedy: { ...remedy(), ...(callsOff && reason && { reason }) } }),
    {
      onSuccess: (aftermath) => onDone({ impact, aftermath }),
      onError(error) {
        showProblem(error);
        void refresh();
      },
    },
  );
  const [first, last] = [slots[0]!.first, slots.at(-1)!.first];

  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: 'start' }}>
      <Card>
        <Title order={2}>{t('absence.affected')}</Title>
        <Text c="dimmed" mb="sm">
          {t('slots', { count: slots.length })} · {t('bookings', { count: people.length })} ·{' '}
          {format.date(first.date, 'UTC')}, {first.from} –{' '}
          {last.date !== first.date && `${format.date(last.date, 'UTC')}, `}
          {last.to}
        </Text>
        <AffectedPeople plan={plan} impact={impact} aftermath={dryRun.current ? dryRun.answer : undefined} />
      </Card>
      <Card>
        <Stack>
          <Title order={2}>{t('absence.whatToDo')}</Title>
          <Radio.Group aria-label={t('absence.whatToDo')} {...form.getInputProps('kind')}>
            <Stack gap="sm">
              {KINDS.map((value) => (
                <Radio
                  key={value}
                  value={value}
                  label={t(`absence.remedies.${value}`)}
                  description={t(`absence.hints.${value}`)}
                />
              ))}
            </Stack>
          </Radio.Group>
          {kind === 'substitute' && (
            <NamedSelect
              required
              label={t('absence.substitute')}
              description={t('absence.onlyFree')}
              items={substitutes(plan, impact)}
              value={resourceId || null}
              onChange={(id) => form.setFieldValue('resourceId', id ?? '')}
            />
          )}
          {kind === 'shift' && (
            <ShiftFields value={shift} onChange={(changed) => form.setFieldValue('shift', changed)} />
          )}
          {callsOff && (
            <TextInput
              label={t('reason')}
              description={t('reasonHint')}
              maxLength={500}
              {...form.getInputProps('reason')}
            />
          )}
          {kind && slots.some(({ meetings }) => meetings.length > 1) && (
            <Alert color="yellow">{t(kind === 'substitute' ? 'absence.wholeCourse' : 'absence.partOfCourse')}</Alert>
          )}
          <ProblemAlert error={dryRun.error} />
          {problemOf(dryRun.error)?.code === 'stale' && (
            <Button variant="default" mr="auto" onClick={() => void refresh()}>
              {t('absence.lookAgain')}
            </Button>
          )}
          <Button
            mr="auto"
            color={callsOff ? 'red' : undefined}
            disabled={!dryRun.current}
            loading={apply.isPending}
            onClick={() => apply.mutate()}
          >
            {t('absence.apply')}
          </Button>
        </Stack>
      </Card>
    </SimpleGrid>
  );
}

/** Those who give the same service come first, with its name beside theirs. */
function substitutes(plan: Plan, { slots, substituteIds }: Impact): { id: string; name: string }[] {
  const serviceIds = new Set(slots.map(({ serviceId }) => serviceId));
  const colleagues = new Map(
    plan.links
      .filter(({ serviceId }) => serviceIds.has(serviceId))
      .flatMap(({ serviceId, resourceIds }) => resourceIds.map((id) => [id, plan.nameOf(serviceId)] as const)),
  );
  return resourceOptions(plan, substituteIds)
    .sort((a, b) => Number(colleagues.has(b.id)) - Number(colleagues.has(a.id)))
    .map(({ id, name }) => ({ id, name: colleagues.has(id) ? `${name} · ${colleagues.get(id)}` : name }));
}
