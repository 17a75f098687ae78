import { Select, Stack } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { may } from '../../../src/contract/access.ts';
import { useSearch } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAll, useGet } from '../../ui/reads.ts';
import { useMe } from '../../ui/session.ts';
import { useStaffEvents } from '../../ui/staff-event.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { SettingsForm } from './settings-form.tsx';

const INSTALLATION = 'installation';

export default function PaymentSettingsScreen(): ReactNode {
  const { t } = useTranslation('payments');
  const me = useMe()!;
  const [search, setSearch] = useSearch();
  const teams = useAll('/teams');
  const owners = [{ id: null, name: t('installation') }, ...(teams.data ?? [])]
    .filter(({ id }) => may(me, 'administer', { teamId: id }))
    .map(({ id, name }) => ({ value: id ?? INSTALLATION, label: name }));
  // A team never falls back on the installation's account, so start where the settings would apply to some event.
  const events = useStaffEvents();
  const inUse = owners.find(({ value }) => events.data?.some(({ teamId }) => (teamId ?? INSTALLATION) === value));
  const owner = (owners.find(({ value }) => value === search.team) ?? inUse ?? owners[0])?.value;
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} />
      <Loaded<unknown> query={events.data ? teams : events}>
        {() =>
          owner ? (
            <Stack maw={720}>
              {owners.length > 1 && (
                <Select
                  label={t('whose')}
                  description={t('whoseHint')}
                  data={owners}
                  value={owner}
                  allowDeselect={false}
                  onChange={(team) => setSearch({ team })}
                />
              )}
              <OwnersSettings key={owner} teamId={owner === INSTALLATION ? null : owner} />
            </Stack>
          ) : (
            <Empty icon={IconLock} title={t('noAccess')} hint={t('teamAdminsOnly')} />
          )
        }
      </Loaded>
    </>
  );
}

function OwnersSettings({ teamId }: { teamId: string | null }): ReactNode {
  const ofTeam = useGet('/teams/{id}/payment-settings', teamId ? { id: teamId } : null);
  const ofInstallation = useGet('/payment-settings', teamId ? null : {});
  return (
    <Loaded query={teamId ? ofTeam : ofInstallation}>
      {(saved) => <SettingsForm teamId={teamId} saved={saved} />}
    </Loaded>
  );
}
