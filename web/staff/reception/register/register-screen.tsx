import { Button, Card } from '@mantine/core';
import { IconDownload, IconPrinter, IconUsers } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { may } from '../../../../src/contract/access.ts';
import { currentLanguage } from '../../../ui/language.ts';
import { useLiveRefresh } from '../../../ui/live-refresh.ts';
import { usePathParam } from '../../../ui/navigation.tsx';
import { PageHeader } from '../../../ui/page-header.tsx';
import { Printout } from '../../../ui/printout.tsx';
import { useGet } from '../../../ui/reads.ts';
import { routeUrl } from '../../../ui/routes.ts';
import { useMe } from '../../../ui/session.ts';
import { useStaffEvent } from '../../../ui/staff-event.ts';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { PrintedRegister } from './printed-register.tsx';
import { RegisterTable } from './register-table.tsx';

export default function RegisterScreen(): ReactNode {
  const { t } = useTranslation('register');
  const event = useStaffEvent();
  const me = useMe()!;
  const id = usePathParam('slotId');
  const query = useGet('/slots/{id}/register', { id });
  useLiveRefresh(event.id, `/slots/${id}/register`);
  const [printing, setPrinting] = useState(false);
  const register = query.data;
  const moderates = may(me, 'bookings', { teamId: event.teamId, eventId: event.id, locationId: register?.locationId });
  return (
    <>
      <PageHeader
        title={register?.service ?? t('title')}
        description={register && [register.location, ...register.resources].join(' · ')}
        back={{ to: `/staff/events/${event.id}/reception/registers`, label: t('all') }}
      >
        {register && (
          <Button
            variant="default"
            leftSection={<IconPrinter size={18} aria-hidden />}
            onClick={() => setPrinting(true)}
          >
            {t('printRegister')}
          </Button>
        )}
        {register && moderates && (
          <Button
            variant="default"
            component="a"
            download
            leftSection={<IconDownload size={18} aria-hidden />}
            href={routeUrl('/slots/{id}/register/export', {
              id,
              query: { format: 'xlsx', language: currentLanguage() },
            })}
          >
            Excel
          </Button>
        )}
      </PageHeader>
      <Card p="xs">
        <Loaded query={query}>
          {(data) =>
            data.people.length > 0 ? (
              <RegisterTable key={id} register={data} maySkip={moderates} />
            ) : (
              <Empty icon={IconUsers} title={t('nobody')} />
            )
          }
        </Loaded>
      </Card>
      {printing && register && (
        <Printout onDone={() => setPrinting(false)}>
          <PrintedRegister title={`${event.title} · ${register.service}`} register={register} />
        </Printout>
      )}
    </>
  );
}
