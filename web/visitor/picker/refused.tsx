import { Alert, Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { problemOf } from '../../ui/api.ts';
import { Link } from '../../ui/navigation.tsx';
import { ProblemAlert } from '../../ui/states.tsx';

/** A refusal; one that the person's other bookings cause leads to them. */
export function Refused({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation('visitor');
  const problem = problemOf(error);
  if (problem?.code !== 'limit_reached' || problem.reason === 'holds') return <ProblemAlert error={error} />;
  return (
    <Alert color="red">
      {t(`limit.${problem.reason}`, { count: problem.limit })}
      {problem.period === 'week' && t('limit.weekly')}. {t('limit.hint')}{' '}
      <Anchor component={Link} to="/bookings" inherit c="inherit">
        {t('bookings.title')}
      </Anchor>
    </Alert>
  );
}
