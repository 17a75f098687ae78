import { Alert, Card, Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { isDate } from '../../ui/dates.ts';
import { Form } from '../../ui/form.tsx';
import { useFormat } from '../../ui/format.ts';
import { useGo } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAction } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { useStaffEvent } from '../../ui/staff-event.ts';
import { addDays, DATE_INPUT, weekdayOf } from './dates.ts';
import { PlanProblem } from './plan-problem.tsx';
import { type Plan, WithPlan } from './plan.tsx';
import { PlanWarnings } from './warnings.tsx';

export default function CopyScreen(): ReactNode {
  return <WithPlan>{(plan) => <CopyForm key={plan.eventId} plan={plan} />}</WithPlan>;
}

function CopyForm({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const go = useGo();
  const { id, title, firstDate: was, lastDate } = useStaffEvent();
  const length = was && lastDate ? (Date.parse(lastDate) - Date.parse(was)) / 86_400_000 : 0;
  const form = useForm({
    initialValues: {
      title: t('copyEvent.titleOf', { title }).slice(0, 200),
      firstDate: was ? addDays(was, (Math.floor(length / 7) + 1) * 7) : '',
      withResources: true,
    },
  });
  const { firstDate, withResources } = form.values;
  const check = useGet(
    '/events/{id}/copy/warnings',
    isDate(firstDate)
      ? {
          id: plan.eventId,
          query: {
            firstDate,
            withoutResources: !withResources,
          },
        }
      : null,
  );
  const copy = useAction(
    () =>
      api.post('/events/{id}/copy', {
        id,
        body: {
          title: form.values.title,
          firstDate: firstDate || undefined,
          withoutResources: !withResources,
        },
      }),
    {
      done: t('copyEvent.done'),
      onError: () => undefined,
      onSuccess: (made) => go(`/staff/events/${made.id}/calendar`),
    },
  );
  const span = (first: string): string =>
    `${format.date(first, 'UTC')} – ${format.date(addDays(first, length), 'UTC')}`;

  return (
    <>
      <PageHeader title={t('copyEvent.title')} description={t('copyEvent.description')} />
      <Card maw={560}>
        <Form
          layout="start"
          action={t('copyEvent.action')}
          disabled={check.isLoading}
          busy={copy.isPending}
          onSubmit={() => copy.mutate()}
        >
          <TextInput required maxLength={200} label={t('copyEvent.newTitle')} {...form.getInputProps('title')} />
          {was && (
            <>
              <TextInput
                {...DATE_INPUT}
                label={t('copyEvent.firstDate')}
                description={
                  isDate(firstDate)
                    ? t('copyEvent.moves', { from: span(was), to: span(firstDate) })
                    : t('copyEvent.noSlots')
                }
                inputWrapperOrder={['label', 'input', 'description']}
                {...form.getInputProps('firstDate')}
              />
              {isDate(firstDate) && weekdayOf(firstDate) !== weekdayOf(was) && (
                <Alert color="yellow">{t('copyEvent.otherWeekday')}</Alert>
              )}
              <Checkbox
                label={t('copyEvent.withResources')}
                {...form.getInputProps('withResources', { type: 'checkbox' })}
              />
            </>
          )}
          <PlanWarnings plan={plan} of={check.data && { warnings: check.data }} />
          <PlanProblem plan={plan} error={check.error ?? copy.error} />
        </Form>
      </Card>
    </>
  );
}
