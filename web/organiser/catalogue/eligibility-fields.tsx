import { type ComboboxItem, MultiSelect, type MultiSelectProps, Stack, TagsInput, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { EligibilityLists } from '../../../src/contract/catalogue.ts';
import type { Page } from '../../../src/contract/common.ts';
import type { Department, FoundPerson, Workplace } from '../../../src/contract/people.ts';
import { useAll, useGet } from '../../ui/queries.ts';
import { matches } from '../../ui/search-text.ts';
import type { FieldProps } from './editor.ts';

export const byTypedWords: NonNullable<MultiSelectProps['filter']> = ({ options, search }) =>
  (options as ComboboxItem[]).filter(({ label }) => matches(label, search)).slice(0, 100);

export function EligibilityFields({
  value,
  onChange,
  eventId,
}: FieldProps<EligibilityLists | null> & { eventId: string }): ReactNode {
  const { t } = useTranslation('catalogue');
  const departments = useAll<Department>('/departments').data ?? [];
  const workplaces = useAll<Workplace>('/workplaces').data ?? [];
  const chosen = { departments: [], workplaces: [], personIds: [], ...value };
  const limited = chosen.departments.length + chosen.workplaces.length > 0;
  const list = (name: 'departments' | 'workplaces', known: Map<string, number>) => {
    const nobodyIn = chosen[name].filter((item) => known.size > 0 && !known.get(item));
    return (
      <TagsInput
        label={t(`eligibility.${name}`)}
        placeholder={chosen[name].length > 0 ? undefined : t('eligibility.any')}
        description={nobodyIn.length > 0 && t('eligibility.nobodyIn', { names: nobodyIn.join(', ') })}
        inputWrapperOrder={['label', 'input', 'description']}
        splitChars={[]}
        data={[...known.keys()]}
        filter={byTypedWords}
        value={chosen[name]}
        onChange={(items) => onChange({ ...value, [name]: items })}
      />
    );
  };
  return (
    <Stack gap="sm">
      {list('departments', new Map(departments.map(({ path, people }) => [path, people])))}
      {list('workplaces', new Map(workplaces.map(({ name, people }) => [name, people])))}
      <PeopleSelect
        eventId={eventId}
        label={t(limited ? 'eligibility.alsoPeople' : 'eligibility.onlyPeople')}
        value={chosen.personIds}
        onChange={(personIds) => onChange({ ...value, personIds })}
      />
      <Text size="xs" c="dimmed">
        {t('eligibility.hint')}
      </Text>
    </Stack>
  );
}

const MOST_NAMED = 200;

export function PeopleSelect({
  eventId,
  value,
  ...select
}: MultiSelectProps & { eventId: string; value: string[] }): ReactNode {
  const { t } = useTranslation('catalogue');
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), 250);
  const ids = value.slice(0, MOST_NAMED).join();
  const named =
    useGet<Page<FoundPerson>>(ids ? '/people/lookup' : null, { ids }, { keepPrevious: true }).data?.items ?? [];
  const hits =
    useGet<Page<FoundPerson>>(search ? '/people/lookup' : null, { search, eventId }, { keepPrevious: true }).data
      ?.items ?? [];
  const people = new Map([...hits, ...named].map((person) => [person.id, person]));
  return (
    <MultiSelect
      searchable
      hidePickedOptions
      placeholder={t('eligibility.findPerson')}
      nothingFoundMessage={search ? t('nothingFound') : undefined}
      data={[...people.values()].map(({ id, name, personnelNumber, contact }) => ({
        value: id,
        label: [name, personnelNumber ?? contact].filter(Boolean).join(' · '),
      }))}
      filter={({ options }) => (search ? options : [])}
      searchValue={typed}
      onSearchChange={setTyped}
      value={value}
      {...select}
    />
  );
}

/** One line for a table: who may book. */
export function EligibilitySummary({ of }: { of: EligibilityLists | null }): ReactNode {
  const { t } = useTranslation('catalogue');
  const { departments = [], workplaces = [], personIds = [] } = of ?? {};
  const people = personIds.length > 0 ? t('eligibility.people', { count: personIds.length }) : '';
  return (
    <Text size="sm" c={of ? undefined : 'dimmed'} lineClamp={2}>
      {of
        ? [departments.join(', '), workplaces.join(', '), people].filter(Boolean).join('; ')
        : t('eligibility.everyone')}
    </Text>
  );
}
