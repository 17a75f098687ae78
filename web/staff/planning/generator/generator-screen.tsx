import { Button, Card, Divider, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconMapPin } from '@tabler/icons-react';
import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { withQuery } from '../../../ui/address.ts';
import { postTo } from '../../../ui/client.ts';
import { Link, useGo, useSearch } from '../../../ui/navigation.tsx';
import { PageHeader } from '../../../ui/page-header.tsx';
import { refresh, useAction } from '../../../ui/queries.ts';
import { Empty, Loading } from '../../../ui/states.tsx';
import { useDryRun } from '../dry-run.ts';
import { PlanProblem } from '../plan-problem.tsx';
import { type Plan, WithPlan } from '../plan.tsx';
import { SubjectFields } from '../slot-fields.tsx';
import { DateFields, HourFields } from './pattern-fields.tsx';
import { PatternPreview } from './pattern-preview.tsx';
import { firstPattern, patternOf } from './pattern.ts';

export default function GeneratorScreen(): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <>
      <PageHeader title={t('generator.title')} description={t('generator.description')} />
      <WithPlan>
        {(plan) =>
          plan.locations.length && plan.services.length ? <Generator plan={plan} /> : <NothingToPlan plan={plan} />
        }
      </WithPlan>
    </>
  );
}

function Generator({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const go = useGo();
  const [search] = useSearch();
  const form = useForm({ initialValues: firstPattern(plan, search) });
  const pattern = patternOf(form.values);
  const generate = postTo('/events/{id}/slots/generate', { id: plan.eventId });
  const { answer, error, current } = useDryRun(generate, pattern);
  // A specialist who is still being added is not in the pattern yet.
  const waiting = useIsMutating() > 0;
  const add = useAction(() => generate.send(pattern!), {
    done: t('generator.done'),
    refreshes: false,
    onError: () => refresh(generate.path),
    async onSuccess({ days }) {
      await refresh(`${plan.path}/calendar`);
      go(withQuery(`/staff${plan.path}/calendar`, { locationId: pattern!.locationId, date: days[0]!.date }));
    },
  });

  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: 'start' }}>
      <Card>
        <Stack>
          <SubjectFields plan={plan} subject={form.values} onChange={form.setValues} />
          <Divider />
          <DateFields form={form} />
          <Divider />
          <HourFields form={form} />
        </Stack>
      </Card>
      <Card>
        <Stack gap="sm">
          <Group justify="space-between">
            <Title order={2}>{t('preview')}</Title>
            <Button
              disabled={waiting || !current || !answer?.slots || answer.clashes > 0}
              loading={add.isPending}
              onClick={() => add.mutate()}
            >
              {t('generator.add')}
            </Button>
          </Group>
          {!pattern && <Text c="dimmed">{t('generator.fillIn')}</Text>}
          {pattern && !answer && !error && <Loading />}
          <PlanProblem plan={plan} error={error ?? add.error} />
          {answer && <PatternPreview plan={plan} preview={answer} course={form.values.course} />}
        </Stack>
      </Card>
    </SimpleGrid>
  );
}

function NothingToPlan({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const missing = plan.locations.length === 0 ? 'locations' : 'services';
  return (
    <Card>
      <Empty icon={IconMapPin} title={t('generator.needsCatalogue')}>
        <Button component={Link} to={`/staff${plan.path}/${missing}`}>
          {t(`generator.to.${missing}`)}
        </Button>
      </Empty>
    </Card>
  );
}
