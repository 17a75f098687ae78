import { Button, Card, Radio, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { BookedChoice, ScheduleImport } from '../../../src/contract/imports.ts';
import { useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useStaffEvent } from '../shell/staff-event.ts';
import { FileErrors, rowErrorsOf } from './file-errors.tsx';
import { Download, FileStep } from './file-step.tsx';
import { Caution, Lines, NewNames, Preview, Saved } from './preview.tsx';
import { useImport } from './use-import.ts';

export default function ScheduleImportScreen(): ReactNode {
  const { t } = useTranslation('imports');
  const { id } = useStaffEvent();
  const importing = useImport<ScheduleImport, { booked: BookedChoice }>(`/events/${id}/imports/schedule`, {
    booked: 'refuse',
  });
  const { saved, error, options, progress } = importing;
  const asksAboutBooked = options.booked !== 'refuse' || rowErrorsOf(error).some(({ reason }) => reason === 'booked');

  return (
    <>
      <PageHeader title={t('slots.title')} description={t('slots.description')}>
        <Download label={t('template')} path="/imports/schedule/template" />
        <Download label={t('slots.export')} path={`/events/${id}/schedule/export`} />
      </PageHeader>
      <Stack>
        <FileStep {...importing} columns={t('slots.columns')} />
        <FileErrors error={error} />
        {asksAboutBooked && !saved && (
          <Card>
            <Radio.Group
              label={t('booked.question')}
              value={options.booked}
              onChange={(booked) => importing.setOptions({ booked })}
            >
              <Stack gap="sm" mt="xs">
                {(['keep', 'withdraw'] as const).map((choice) => (
                  <Radio
                    key={choice}
                    value={choice}
                    disabled={!!progress}
                    label={t(`booked.${choice}`)}
                    description={t(`booked.${choice}Hint`)}
                  />
                ))}
              </Stack>
            </Radio.Group>
          </Card>
        )}
        <Preview subject="slots" importing={importing}>
          {(details, total) => <Details {...details} total={total} />}
        </Preview>
        {saved && (
          <Saved subject="slots" counts={saved}>
            <Button component={Link} to={`/staff/events/${id}/calendar`}>
              {t('slots.openCalendar')}
            </Button>
          </Saved>
        )}
      </Stack>
    </>
  );
}

function Details({
  lines,
  total,
  stayWithdrawn,
  ...names
}: NonNullable<ScheduleImport['preview']> & { total: number }): ReactNode {
  const { t } = useTranslation('imports');
  const format = useFormat();
  const listed = lines.reduce((sum, { change, slots }) => sum + (change === 'kept' ? 0 : slots), 0);
  return (
    <>
      {stayWithdrawn > 0 && <Caution>{t('slots.stayWithdrawn', { count: stayWithdrawn })}</Caution>}
      {(['newLocations', 'newServices', 'extendedServices', 'newSpecialists'] as const).map((kind) => (
        <NewNames key={kind} title={t(`slots.${kind}`)} names={names[kind]} />
      ))}
      <Lines
        subject="slots"
        partial={listed < total}
        headings={[
          t('slots.when'),
          t('location'),
          t('service'),
          t('slots.specialist'),
          t('slots.count'),
          t('slots.booked'),
        ]}
        lines={lines.map(({ change, date, from, to, location, service, specialist, slots, booked }) => ({
          change,
          cells: [`${format.date(date, 'UTC')}, ${from}–${to}`, location, service, specialist, slots, booked],
        }))}
      />
    </>
  );
}
