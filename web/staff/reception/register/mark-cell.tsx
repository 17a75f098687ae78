import { ActionIcon, Group, Menu, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Mark } from '../../../../src/contract/bookings.ts';
import { hasPlace } from '../../../../src/contract/rules/bill.ts';
import { useAction } from '../../../ui/queries.ts';
import { changeMark, COLOURS, MARKS, type Meeting, type Pupil } from './register.ts';

interface MarkCellProps {
  pupil: Pupil;
  meeting: Meeting;
  mark: Pupil['marks'][number];
  /** Whose cell it is and when, for a screen reader. */
  label: string;
  maySkip: boolean;
  /** There is room for a button for each mark, in place of a menu. */
  wide: boolean;
}

export function MarkCell({ pupil, meeting, mark, label, maySkip, wide }: MarkCellProps): ReactNode {
  const { t } = useTranslation('register');
  const change = useAction(
    ([from, to]: [Mark | null, Mark | null]) => changeMark(pupil.bookingId, meeting.start, from, to),
    { refreshes: '/slots/' },
  );
  const said = `${label}: ${t(`marks.${mark ?? 'none'}`)}`;
  if (mark === 'not_booked' || pupil.moved || !hasPlace(pupil)) {
    return (
      <Text span role="img" aria-label={said} fw={700} c={mark && mark !== 'not_booked' ? COLOURS[mark] : 'dimmed'}>
        {mark && t(`signs.${mark}`)}
      </Text>
    );
  }
  const allowed = (to: Mark | null): boolean => maySkip || (mark === 'skipped' ? to === 'arrived' : to !== 'skipped');
  const look = (shown: Mark | null) => ({ variant: shown ? 'light' : 'default', color: COLOURS[shown!], fw: 700 });
  if (wide) {
    return (
      <Group role="group" aria-label={label} gap={6} wrap="nowrap" justify="center">
        {MARKS.filter((one) => one !== 'skipped' || maySkip || mark === one).map((one) => {
          const to = one === mark ? null : one;
          return (
            <ActionIcon
              key={one}
              size={44}
              {...look(one === mark ? one : null)}
              aria-label={t(`marks.${one}`)}
              aria-pressed={one === mark}
              disabled={!allowed(to)}
              loading={change.isPending && change.variables[1] === to}
              onClick={() => change.mutate([mark, to])}
            >
              {t(`signs.${one}`)}
            </ActionIcon>
          );
        })}
      </Group>
    );
  }
  return (
    <Menu withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ActionIcon size={34} display="flex" mx="auto" {...look(mark)} aria-label={said} aria-busy={change.isPending}>
          {mark && t(`signs.${mark}`)}
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {[...MARKS, null]
          .filter((to) => to !== mark && allowed(to))
          .map((to) => (
            <Menu.Item key={to} onClick={() => change.mutate([mark, to])}>
              {t(to ? `marks.${to}` : 'clearMark')}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}
