import { Alert, Anchor, Button, Card, Group, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconCalendarCheck, IconCircleCheck, IconUserOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { withQuery } from '../../../ui/address.ts';
import { isDate } from '../../../ui/dates.ts';
import { Link, useSearch } from '../../../ui/navigation.tsx';
import { PageHeader } from '../../../ui/page-header.tsx';
import { useGet } from '../../../ui/reads.ts';
import { NamedSelect } from '../../../ui/selectors.tsx';
import { Empty, Loading, ProblemAlert } from '../../../ui/states.tsx';
import { AffectedPeople, type Aftermath } from '../affected-people.tsx';
import { DATE_INPUT, datesWithSlots, todayAt } from '../dates.ts';
import { type Plan, resourceOptions, WithPlan } from '../plan.tsx';
import { type Absence, NoteButton, NotedAbsences } from './noted-absences.tsx';
import { type Impact, RemedyForm } from './remedy-form.tsx';

export default function DisruptionScreen(): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <>
      <PageHeader title={t('absence.title')} description={t('absence.description')} />
      <WithPlan>{(plan) => <Disruption key={plan.eventId} plan={plan} />}</WithPlan>
    </>
  );
}

function Disruption({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const [search] = useSearch();
  const today = todayAt(plan);
  const day = datesWithSlots(plan).find((date) => date >= today) ?? today;
  const [done, setDone] = useState<{ impact: Impact; aftermath: Aftermath }>();
  const form = useForm({
    initialValues: { resourceId: '', firstDate: day, from: '', lastDate: day, to: '', ...absenceIn(search) },
    onValuesChange(values, before) {
      setDone(undefined);
      // One day stays one day when its date is changed.
      if (
        values.firstDate !== before.firstDate &&
        (before.lastDate === before.firstDate || values.lastDate < values.firstDate)
      )
        form.setFieldValue('lastDate', values.firstDate);
    },
  });
  const { resourceId, firstDate, from, lastDate, to } = form.values;
  const absence =
    resourceId && isDate(firstDate) && isDate(lastDate)
      ? (absenceIn({ resourceId, firstDate, from, lastDate, to }) as Absence)
      : undefined;
  const impact = useGet('/events/{id}/disruption', absence ? { id: plan.eventId, query: absence } : null, {
    staleTime: 0,
    gcTime: 0,
  });
  const mine = plan.may('schedule')
    ? plan.resources.map(({ id }) => id)
    : plan.links.filter(({ locationId }) => plan.may('schedule', locationId)).flatMap(({ resourceIds }) => resourceIds);

  function result(): ReactNode {
    if (!absence)
      return (
        <Card>
          <Empty icon={IconUserOff} title={t('absence.choose')} />
        </Card>
      );
    if (done) return <Done plan={plan} absence={absence} {...done} />;
    if (impact.error) return <ProblemAlert error={impact.error} />;
    if (!impact.data) return <Loading />;
    if (impact.data.slots.length === 0)
      return (
        <Card>
          <Empty icon={IconCalendarCheck} title={t('absence.nothing')} hint={t('absence.nothingHint')}>
            <NoteButton plan={plan} absence={absence} />
          </Empty>
        </Card>
      );
    return <RemedyForm key={resourceId} plan={plan} absence={absence} impact={impact.data} onDone={setDone} />;
  }

  return (
    <Stack>
      <Card>
        <SimpleGrid cols={{ base: 2, lg: 6 }} spacing="sm">
          <NamedSelect
            required
            label={t('resource')}
            style={{ gridColumn: 'span 2' }}
            items={resourceOptions(plan, [...mine, resourceId])}
            value={resourceId || null}
            onChange={(id) => form.setFieldValue('resourceId', id ?? '')}
          />
          <TextInput {...DATE_INPUT} required label={t('firstDate')} {...form.getInputProps('firstDate')} />
          <TextInput type="time" label={t('absence.from')} {...form.getInputProps('from')} />
          <TextInput {...DATE_INPUT} required label={t('lastDate')} {...form.getInputProps('lastDate')} />
          <TextInput type="time" label={t('absence.to')} {...form.getInputProps('to')} />
        </SimpleGrid>
      </Card>
      {impact.data?.otherEvents.map(({ id, title }) => (
        <Alert key={id} color="yellow">
          {t('absence.alsoIn')}{' '}
          <Anchor inherit c="inherit" component={Link} to={withQuery(`/staff/events/${id}/disruption`, absence)}>
            {title}
          </Anchor>
        </Alert>
      ))}
      {result()}
      <NotedAbsences plan={plan} />
    </Stack>
  );
}

/** The fields of an absence that are given. */
function absenceIn(values: Record<string, string | undefined>): Partial<Absence> {
  const given = ['resourceId', 'firstDate', 'from', 'lastDate', 'to'].filter((field) => values[field]);
  return Object.fromEntries(given.map((field) => [field, values[field]]));
}

function Done({
  plan,
  absence,
  impact,
  aftermath: { people },
}: {
  plan: Plan;
  absence: Absence;
  impact: Impact;
  aftermath: Aftermath;
}): ReactNode {
  const { t } = useTranslation('planning');
  const { locationId } = impact.slots[0]!;
  return (
    <Card>
      <Stack>
        <Alert color="green" icon={<IconCircleCheck aria-hidden />} title={t('absence.done')}>
          {people.length > 0 && t('absence.doneHint')}
        </Alert>
        {people.length > 0 && <AffectedPeople plan={plan} people={people} />}
        <Group>
          <Button
            component={Link}
            to={withQuery(`/staff${plan.path}/calendar`, { locationId, date: absence.firstDate })}
            variant="default"
          >
            {t('absence.toCalendar')}
          </Button>
        </Group>
      </Stack>
    </Card>
  );
}
