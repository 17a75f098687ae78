import { Alert, Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LocalAddressWarning } from '../../ui/local-address.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { useInstallation } from '../../ui/session.ts';
import { useStaffEvent } from '../../ui/staff-event.ts';
import { EventDates } from './event-facts.tsx';
import './poster.css';

export default function PosterScreen(): ReactNode {
  const { t } = useTranslation('catalogue');
  const event = useStaffEvent();
  const { name, logo } = useInstallation();
  return (
    <>
      <div className="no-print">
        <PageHeader title={t('poster.title')} description={t('poster.about')}>
          <Button leftSection={<IconPrinter size={18} aria-hidden />} onClick={() => print()}>
            {t('print')}
          </Button>
        </PageHeader>
        {event.status !== 'published' && (
          <Alert color="yellow" mb="md">
            {t('poster.unpublished')}
          </Alert>
        )}
        <LocalAddressWarning url={event.url} />
      </div>
      <div className="poster-sheet">
        <article className="poster">
          <p className="poster-owner">
            {logo && <img src={logo} alt="" />}
            {name}
          </p>
          <h2 data-long={event.title.length > 45 || undefined}>{event.title}</h2>
          {event.firstDate && (
            <p className="poster-dates">
              <EventDates {...event} />
            </p>
          )}
          <p className="poster-about typed">{event.description.split('\n')[0]}</p>
          <QrCode value={event.url} label={t('poster.qr')} />
          <p className="poster-call">{t('poster.call')}</p>
          <p>{t(`poster.how.${event.audience}`)}</p>
          <p className="poster-address typed">{event.url}</p>
        </article>
      </div>
    </>
  );
}
