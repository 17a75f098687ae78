import { Alert, Badge, Box, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type { Generated } from '../../../../src/contract/planning.ts';
import { useFormat } from '../../../ui/format.ts';
import { type Plan, resourceNames } from '../plan.tsx';
import { PlanWarnings } from '../warnings.tsx';

export type PatternOutcome = Wire<typeof Generated>;

export function PatternPreview({
  plan,
  preview,
  course,
}: {
  plan: Plan;
  preview: PatternOutcome;
  course: boolean;
}): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const { slots, places, existing, clashes, days, dayCount } = preview;
  const busy = new Set(days.flatMap(({ visits }) => visits.flatMap(({ busyResourceIds }) => busyResourceIds)));
  return (
    <Stack gap="sm">
      <Text fw={600} role="status">
        {[
          t(course ? 'courses' : 'slots', { count: slots }),
          t('places', { count: places }),
          t('days', { count: dayCount }),
        ].join(' · ')}
      </Text>
      {clashes > 0 && <Alert color="red">{t('generator.clashes', { names: resourceNames(plan, [...busy]) })}</Alert>}
      <PlanWarnings plan={plan} of={preview} />
      {existing > 0 && <Alert color="gray">{t('generator.existing', { count: existing })}</Alert>}
      <Box mah={460} style={{ overflowY: 'auto' }} tabIndex={0} role="region" aria-label={t('preview')}>
        {days.map(({ date, visits }) => (
          <Box key={date} mb="sm">
            <Text size="sm" fw={600} mb={4}>
              {format.day(date, 'UTC')}
            </Text>
            <Group gap={4} className="figures">
              {visits.map(({ from, to, exists, busyResourceIds }, at) => (
                <Badge
                  key={at}
                  radius="sm"
                  color={busyResourceIds.length > 0 ? 'red' : exists ? 'gray' : undefined}
                  td={exists ? 'line-through' : undefined}
                >
                  {from}–{to}
                  {busyResourceIds.length > 0 && ` ${t('generator.busy')}`}
                </Badge>
              ))}
            </Group>
          </Box>
        ))}
        {dayCount > days.length && (
          <Text c="dimmed" size="sm">
            {t('generator.moreDays', { count: dayCount - days.length })}
          </Text>
        )}
      </Box>
    </Stack>
  );
}
