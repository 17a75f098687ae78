import { type ComboboxItem, type MultiSelectProps, Stack, TagsInput, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { EligibilityLists } from '../../../src/contract/catalogue.ts';
import { useAll } from '../../ui/reads.ts';
import { matches } from '../../ui/search-text.ts';
import { PeoplePicker } from '../../ui/person-picker.tsx';
import type { FieldProps } from './editor.ts';

export const byTypedWords: NonNullable<MultiSelectProps['filter']> = ({ options, search }) =>
  (options as ComboboxItem[]).filter(({ label }) => matches(label, search)).slice(0, 100);

export function EligibilityFields({
  value,
  onChange,
  eventId,
}: FieldProps<EligibilityLists | null> & { eventId: string }): ReactNode {
  const { t } = useTranslation('catalogue');
  const departments = useAll('/departments').data ?? [];
  const workplaces = useAll('/workplaces').data ?? [];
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
      <PeoplePicker
        eventId={eventId}
        anyMember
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
