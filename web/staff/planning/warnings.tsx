import { Alert, Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type * as Planning from '../../../src/contract/planning.ts';
import { Link } from '../../ui/navigation.tsx';
import type { Aftermath } from './affected-people.tsx';
import { useMeetingText } from './dates.ts';
import type { Plan } from './plan.tsx';

export type Warnings = Wire<typeof Planning.Warnings>;

interface WarningsProps {
  plan: Plan;
  /** Of a preview, once there is one. */
  of: { warnings?: Warnings; people?: Aftermath['people']; kept?: number } | undefined;
}

export function PlanWarnings({ plan, of }: WarningsProps): ReactNode {
  const { t } = useTranslation('planning');
  const when = useMeetingText();
  if (!of?.warnings) return null;
  const { warnings, people = [], kept } = of;
  const overLimit = people.filter((who) => who.overLimit).length;
  return (
    <>
      {warnings.past > 0 && <Alert color="yellow">{t('warnings.past', { count: warnings.past })}</Alert>}
      {warnings.away.map(({ resourceId, visits, first }) => (
        <Alert key={resourceId} color="yellow">
          {t('warnings.away', { count: visits, name: plan.nameOf(resourceId), when: when(first) })}{' '}
          <Anchor inherit c="inherit" underline="always" component={Link} to={`/staff${plan.path}/disruption`}>
            {t('warnings.toAbsences')}
          </Anchor>
        </Alert>
      ))}
      {overLimit > 0 && <Alert color="yellow">{t('warnings.overLimit', { count: overLimit })}</Alert>}
      {kept && <Alert color="gray">{t('warnings.kept', { count: kept })}</Alert>}
    </>
  );
}
