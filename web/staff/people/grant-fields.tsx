import { Radio, Select, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import i18next from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  grantsFor,
  isInstallationAdmin,
  may,
  mayInPart,
  PERMISSIONS,
  type Role,
} from '../../../src/contract/access.ts';
import { useAll } from '../../ui/reads.ts';
import { NamedSelect } from '../../ui/selectors.tsx';
import { useMe } from '../../ui/session.ts';
import { useStaffEvents } from '../../ui/staff-event.ts';

export interface GrantValues {
  role: Role;
  level: Level | null;
  teamId: string | null;
  eventId: string | null;
  locationId: string | null;
}

const NO_SCOPE = { teamId: null, eventId: null, locationId: null };
export const BLANK_GRANT: GrantValues = { role: 'moderator', level: null, ...NO_SCOPE };

type Level = 'installation' | 'team' | 'event' | 'location';

/** Every step of the scope must be chosen: to the API, one that is left empty means a wider scope. */
export function checkGrant({ level, teamId, eventId, locationId }: GrantValues): Record<string, string | false> {
  const missing = i18next.t('fieldErrors.required');
  return {
    level: !level && missing,
    teamId: level === 'team' && !teamId && missing,
    eventId: (level === 'event' || level === 'location') && !eventId && missing,
    locationId: level === 'location' && !locationId && missing,
  };
}

/** A role and its scope, offering only what the signed-in administrator holds. */
export function GrantFields<Values extends GrantValues>({
  form: whole,
}: {
  form: UseFormReturnType<Values>;
}): ReactNode {
  const { t } = useTranslation('roles');
  const form = whole as unknown as UseFormReturnType<GrantValues>;
  const me = useMe()!;
  const { level, eventId } = form.getValues();

  const teams = useAll('/teams').data?.filter(({ id }) => may(me, 'administer', { teamId: id }));
  const allows = level === 'location' ? mayInPart : may;
  const events = useStaffEvents().data?.filter((event) =>
    allows(me, 'administer', { teamId: event.teamId, eventId: event.id }),
  );
  const event = events?.find(({ id }) => id === eventId);
  const locations = useAll(
    '/events/{id}/locations',
    event && level === 'location' ? { id: event.id } : null,
  ).data?.filter(({ id }) => may(me, 'administer', { teamId: event!.teamId, eventId, locationId: id }));
  const offered = {
    installation: isInstallationAdmin(me),
    team: !!teams?.length,
    event: grantsFor(me, 'administer').some((grant) => !grant.locationId),
    location: true,
  };

  return (
    <>
      <Radio.Group label={t('roleLabel')} {...form.getInputProps('role')}>
        <Stack gap="xs" mt={6}>
          {PERMISSIONS.view.map((role) => (
            <Radio key={role} value={role} label={t(`role.${role}`)} description={t(`roleHint.${role}`)} />
          ))}
        </Stack>
      </Radio.Group>
      <Select
        label={t('scope')}
        placeholder={t('choose')}
        required
        allowDeselect={false}
        data={Object.entries(offered).flatMap(([value, held]) => (held ? { value, label: t(`level.${value}`) } : []))}
        {...form.getInputProps('level')}
        onChange={(chosen) => form.setValues({ ...NO_SCOPE, level: chosen as Level })}
      />
      {level === 'team' && <NamedSelect label={t('team')} required items={teams} {...form.getInputProps('teamId')} />}
      {(level === 'event' || level === 'location') && (
        <NamedSelect
          key={level}
          label={t('event')}
          required
          items={events?.map(({ id, title }) => ({ id, name: title }))}
          {...form.getInputProps('eventId')}
          onChange={(id) => form.setValues({ eventId: id, locationId: null })}
        />
      )}
      {level === 'location' && event && (
        <NamedSelect
          key={event.id}
          label={t('location')}
          required
          items={locations}
          {...form.getInputProps('locationId')}
        />
      )}
    </>
  );
}
