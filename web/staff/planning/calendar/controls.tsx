import { ActionIcon, Group, SegmentedControl, SimpleGrid, TextInput } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Query } from '../../../ui/address.ts';
import { isDate } from '../../../ui/dates.ts';
import { NamedSelect } from '../../../ui/selectors.tsx';
import { addDays, DATE_INPUT } from '../dates.ts';
import { type Plan, resourceOptions } from '../plan.tsx';
import { type CalendarScope, type Filter, linksFor } from './scope.ts';

export interface ControlsProps {
  plan: Plan;
  scope: CalendarScope;
  change: (changes: Query) => void;
}

/** Each filter offers only what has slots together with the other two. The search looks through the whole event. */
export function Filters({ plan, scope: { filter }, change }: ControlsProps): ReactNode {
  const { t } = useTranslation('planning');
  const [searches, setSearches] = useState(0);

  function options(key: keyof Filter & string, others: Filter): { id: string; name: string }[] {
    const links = linksFor(plan, { ...others, [key]: undefined });
    const ids = new Set([
      others[key] as string,
      ...links.flatMap((link) => [link.locationId, link.serviceId, ...link.resourceIds]),
    ]);
    if (key === 'resourceId') return resourceOptions(plan, ids);
    return (key === 'locationId' ? plan.locations : plan.services).filter(({ id }) => ids.has(id));
  }
  const labels = { locationId: t('location'), serviceId: t('service'), resourceId: t('resource') };
  const keys = ['locationId', 'serviceId', 'resourceId'] as const;
  const everything = keys.flatMap((key) => options(key, {}).map((option) => ({ ...option, key })));

  function jumpTo(id: string | null): void {
    const found = everything.find((option) => option.id === id);
    if (found) change({ locationId: null, serviceId: null, resourceId: null, [found.key]: id });
    setSearches(searches + 1);
  }
  return (
    <SimpleGrid cols={{ base: 2, lg: 4 }} spacing="sm" className="no-print">
      {keys.map((key) => (
        <NamedSelect
          key={key}
          label={labels[key]}
          items={options(key, filter)}
          clearable={keys.some((other) => other !== key && filter[other]) || key !== 'locationId'}
          value={filter[key]}
          onChange={(id) => change({ ...filter, [key]: id })}
        />
      ))}
      <NamedSelect
        key={searches}
        label={t('search')}
        placeholder={t('calendar.searchHint')}
        leftSection={<IconSearch size={16} aria-hidden />}
        items={everything}
        onChange={jumpTo}
      />
    </SimpleGrid>
  );
}

export function Pager({ scope: { view, date, dates }, change }: Omit<ControlsProps, 'plan'>): ReactNode {
  const { t } = useTranslation('planning');
  // What is being typed, while it is not yet a date.
  const [typed, setTyped] = useState<string>();
  const step = (way: 1 | -1): ReactNode => (
    <ActionIcon
      variant="default"
      size="input-sm"
      aria-label={t(`calendar.${way > 0 ? 'next' : 'previous'}.${view}`)}
      onClick={() => change({ date: addDays(date, way * dates.length) })}
    >
      {way > 0 ? <IconChevronRight size={18} aria-hidden /> : <IconChevronLeft size={18} aria-hidden />}
    </ActionIcon>
  );
  return (
    <Group gap="xs" className="no-print">
      {step(-1)}
      <TextInput
        {...DATE_INPUT}
        aria-label={t('date')}
        value={typed ?? date}
        onBlur={() => setTyped(undefined)}
        onChange={({ currentTarget: { value } }) => {
          setTyped(isDate(value) ? undefined : value);
          if (isDate(value)) change({ date: value });
        }}
      />
      {step(1)}
      <SegmentedControl
        aria-label={t('calendar.view')}
        data={['day', 'week'].map((value) => ({ value, label: t(`calendar.${value}`) }))}
        value={view}
        onChange={(chosen) => change({ view: chosen })}
      />
    </Group>
  );
}
