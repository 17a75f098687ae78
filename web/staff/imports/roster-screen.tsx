import { Button, Card, Checkbox, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { Answers, RosterImport, RosterLine } from '../../../src/contract/imports.ts';
import { useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { EmptiedRules } from '../../ui/emptied-rules.tsx';
import { routeUrl } from '../../ui/routes.ts';
import { upload } from '../../ui/upload.ts';
import { FileErrors } from './file-errors.tsx';
import { Download, FileStep } from './file-step.tsx';
import { PagedTable } from '../../ui/paged.tsx';
import { Caution, Lines, NewNames, Preview, Saved } from './preview.tsx';
import { Questions } from './questions.tsx';
import { type Importing, useImport } from './use-import.ts';

type Result = Wire<typeof RosterImport>;
type Details = NonNullable<Result['preview']>;
type Options = Answers & { deactivateMissing?: boolean; freeBookings?: boolean; addErased?: string };

export default function RosterImportScreen(): ReactNode {
  const { t } = useTranslation('imports');
  const importing = useImport<Result, Options>((query, ...file) => upload('/imports/people', { query }, ...file), {});
  const { preview, saved, error } = importing;
  const asked = importing.lastPreview?.preview;

  return (
    <>
      <PageHeader
        title={t('people.title')}
        description={t('people.description')}
        back={{ to: '/staff/people', label: t('people.back') }}
      >
        <Download label={t('template')} url={(query) => routeUrl('/imports/people/template', { query })} />
        <Download label={t('people.export')} url={(query) => routeUrl('/people/export', { query })} />
      </PageHeader>
      <Stack>
        <FileStep {...importing} columns={t('people.columns')} />
        <FileErrors error={error} />
        {asked && <Asking {...importing} preview={asked} />}
        <Preview
          subject="people"
          importing={importing}
          unanswered={!!asked?.otherNames.some(({ same }) => same === null)}
          alsoChanges={!!preview?.freedBookings}
        >
          {(details) => (
            <>
              <Notes {...preview} />
              <Details {...details} />
            </>
          )}
        </Preview>
        {saved && (
          <Saved subject="people" counts={saved} notes={<Notes {...saved} />}>
            <Button component={Link} to="/staff/people/slips">
              {t('people.printCodes')}
            </Button>
            <Button component={Link} to="/staff/people" variant="default">
              {t('people.openList')}
            </Button>
          </Saved>
        )}
      </Stack>
    </>
  );
}

type AskingProps = Pick<Importing<Result, Options>, 'options' | 'setOptions' | 'progress'> & { preview: Details };

function Asking({ preview, options, setOptions, progress }: AskingProps): ReactNode {
  const { t } = useTranslation('imports');
  const change = (changed: Options): void => setOptions({ ...options, ...changed });
  const disabled = !!progress;
  const answering = { answers: options, disabled, onAnswer: change };
  return (
    <Card>
      <Stack gap="xl">
        <Checkbox
          label={t('people.whole')}
          description={t('people.wholeHint')}
          disabled={disabled}
          checked={!!options.deactivateMissing}
          onChange={({ target }) => change({ deactivateMissing: target.checked })}
        />
        <Questions
          topic="otherNames"
          questions={preview.otherNames.map(({ key, personnelNumber, from, to }) => ({
            key,
            label: `${personnelNumber}: ${from} → ${to}`,
          }))}
          {...answering}
        />
        <Questions
          topic="renames"
          questions={preview.renames.map(({ key, kind, from, to, people }) => ({
            key,
            label: `${from} → ${to}`,
            details: t(`renames.${kind}`, { count: people }),
            presumed: true,
          }))}
          {...answering}
        />
        <Questions
          topic="erased"
          questions={preview.erased.map(({ key, personnelNumber, name }) => ({
            key,
            label: [personnelNumber, name].filter(Boolean).join(': '),
            presumed: true,
          }))}
          answers={{ different: options.addErased }}
          disabled={disabled}
          onAnswer={({ different }) => change({ addErased: different })}
        />
        {preview.leaverBookings.length > 0 && (
          <Stack gap="sm">
            <Title order={2} size="h4">
              {t('leavers.title', { count: preview.leaverBookings.length })}
            </Title>
            <LeaverBookings bookings={preview.leaverBookings} />
            <Checkbox
              label={t('leavers.free')}
              description={t('leavers.freeHint')}
              disabled={disabled}
              checked={!!options.freeBookings}
              onChange={({ target }) => change({ freeBookings: target.checked })}
            />
          </Stack>
        )}
      </Stack>
    </Card>
  );
}

function LeaverBookings({ bookings }: { bookings: Details['leaverBookings'] }): ReactNode {
  const { t } = useTranslation('imports');
  const format = useFormat();
  return (
    <PagedTable
      label={t('leavers.title', { count: bookings.length })}
      headings={['people.name', 'slots.when', 'service', 'location', 'leavers.event'].map((key) => t(key))}
      items={bookings}
      cells={({ name, start, timeZone, service, paid, location, event }) => [
        name,
        format.dateTime(start, timeZone),
        paid ? t('leavers.paid', { service }) : service,
        location,
        event,
      ]}
    />
  );
}

/** What the four counts leave unsaid, in words that fit both a preview and a result. */
function Notes(result: Partial<Result>): ReactNode {
  const { t } = useTranslation('imports');
  return (
    <>
      {(['returned', 'freedBookings', 'leftOutErased'] as const).map(
        (note) => result[note] && <Text key={note}>{t(`people.${note}`, { number: result[note] })}</Text>,
      )}
      {result.erasedUnknown && <Caution>{t('people.erasedUnknown')}</Caution>}
    </>
  );
}

function Details({ lines, ...notes }: Details): ReactNode {
  const { t } = useTranslation('imports');
  const whatChanges = ({ fields, values = [] }: RosterLine): ReactNode =>
    fields.map((field) => {
      const value = values.find((each) => each.field === field);
      return (
        <div key={field}>
          {t(`people.fields.${field}`)}
          {value && `: ${value.from ?? '—'} → ${value.to ?? '—'}`}
        </div>
      );
    });
  return (
    <>
      <EmptiedRules rules={notes.emptiedRules} />
      {notes.stillInactive > 0 && <Caution>{t('people.stillInactive', { number: notes.stillInactive })}</Caution>}
      {notes.keptAdmins > 0 && <Caution>{t('people.keptAdmins')}</Caution>}
      <NewNames title={t('people.newDepartments')} names={notes.newDepartments} />
      <NewNames title={t('people.newWorkplaces')} names={notes.newWorkplaces} />
      <Lines
        subject="people"
        headings={[t('people.number'), t('people.name'), t('people.whatChanges')]}
        lines={lines}
        words={({ personnelNumber, name, values = [] }) => [
          personnelNumber,
          name,
          ...values.flatMap(({ from, to }) => [from, to]),
        ]}
        cells={(line) => [line.personnelNumber, line.name, whatChanges(line)]}
      />
    </>
  );
}
