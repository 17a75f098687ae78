import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { grantsFor, may } from '../../../src/contract/access.ts';
import { useAll } from '../../ui/reads.ts';
import { useMe } from '../../ui/session.ts';
import type { FieldProps } from './editor.ts';

export function useTeams(): { id: string; name: string }[] {
  return useAll('/teams').data ?? [];
}

/** The team in which this person creates things unless they choose another; undefined if they may in none. */
export function useOwnTeamId(): string | null | undefined {
  const me = useMe()!;
  if (may(me, 'schedule', { teamId: null })) return null;
  return grantsFor(me, 'schedule').find(({ teamId }) => teamId)?.teamId ?? undefined;
}

/** Shown only when there is a choice. */
export function TeamSelect({
  value = null,
  onChange,
  error,
  description,
}: FieldProps<string | null> & { description?: string }): ReactNode {
  const { t } = useTranslation('catalogue');
  const me = useMe()!;
  const choices = [{ id: null, name: t('noTeam') }, ...useTeams()].filter(({ id }) =>
    may(me, 'schedule', { teamId: id }),
  );
  if (choices.length < 2 || !choices.some(({ id }) => id === value)) return null;
  return (
    <NativeSelect
      label={t('team')}
      {...{ description, error }}
      data={choices.map(({ id, name }) => ({ value: id ?? '', label: name }))}
      value={value ?? ''}
      onChange={({ currentTarget }) => onChange(currentTarget.value || null)}
    />
  );
}
