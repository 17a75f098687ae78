import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Department, Workplace } from '../../../src/contract/people.ts';
import { useSearch } from '../../ui/navigation.tsx';
import { useAll } from '../../ui/queries.ts';
import { NamedSelect } from '../../ui/selectors.tsx';

/** A department and a workplace, kept in the page's address. */
export function RosterFilters(): ReactNode {
  const { t } = useTranslation('people');
  const [search, change] = useSearch();
  const departments = useAll<Department>('/departments').data?.map(({ id, path }) => ({ id, name: path }));
  const workplaces = useAll<Workplace>('/workplaces').data;
  return (
    <>
      <NamedSelect
        label={t('department')}
        items={departments}
        value={search.departmentId}
        onChange={(departmentId) => change({ departmentId })}
      />
      <NamedSelect
        label={t('workplace')}
        items={workplaces}
        value={search.workplaceId}
        onChange={(workplaceId) => change({ workplaceId })}
      />
    </>
  );
}
