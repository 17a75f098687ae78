import { Button, Card, Spoiler, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Answers, BookedChoice, ScheduleImport, ScheduleLine, Scope } from '../../../src/contract/imports.ts';
import { useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { routeUrl } from '../../ui/routes.ts';
import { useStaffEvent } from '../../ui/staff-event.ts';
import { upload } from '../../ui/upload.ts';
import { FileErrors } from './file-errors.tsx';
import { Download, FileStep } from './file-step.tsx';
import { Caution, Lines, NewNames, Preview, Saved } from './preview.tsx';
import { ImportChoice, Questions } from './questions.tsx';
import { type Importing, useImport } from './use-import.ts';

type Details = NonNullable<ScheduleImport['preview']>;
type Options = Answers & { scope?: Scope; booked?: BookedChoice };

const SCOPES: Scope[] = ['whole', 'part', 'additions'];

export default function ScheduleImportScreen(): ReactNode {
  const { t } = useTranslation('imports');
  const { id } = useStaffEvent();
  const importing = useImport<ScheduleImport, Options>(
    (query, ...file) => upload('/events/{id}/imports/schedule', { id, query }, ...file),
    {},
  );
  const { saved, error, options } = importing;
  const asked = importing.lastPreview?.preview;

  return (
    <>
      <PageHeader title={t('slots.title')} description={t('slots.description')}>
        <Download label={t('template')} url={(query) => routeUrl('/imports/schedule/template', { query })} />
        <Download label={t('slots.export')} url={(query) => routeUrl('/events/{id}/schedule/export', { id, query })} />
      </PageHeader>
      <Stack>
        <FileStep {...importing} columns={t('slots.columns')} />
        <FileErrors error={error} />
        {asked && <Asking {...importing} preview={asked} />}
        <Preview subject="slots" importing={importing} unanswered={!!asked && isUnanswered(asked, options)}>
          {(details) => <Details {...details} />}
        </Preview>
        {saved && (
          <Saved
            subject="slots"
            counts={saved}
            notes={saved.notInFile > 0 && <Caution>{t('slots.stayed', { count: saved.notInFile })}</Caution>}
          >
            <Button component={Link} to={`/staff/events/${id}/calendar`}>
              {t('slots.openCalendar')}
            </Button>
          </Saved>
        )}
      </Stack>
    </>
  );
}

/** The slots that the file lacks, whatever becomes of them. */
function lacking({ lines }: Details): Details['lines'] {
  return lines.filter(({ change }) => change !== 'added' && change !== 'changed');
}

function isUnanswered({ lines, replacements, bookedSlots }: Details, { scope, booked }: Options): boolean {
  return (
    replacements.some(({ same }) => same === null) ||
    (!scope && lines.some(({ change }) => change === 'notInFile')) ||
    (!booked && bookedSlots > 0)
  );
}

type AskingProps = Pick<Importing<ScheduleImport, Options>, 'options' | 'setOptions' | 'progress'> & {
  preview: Details;
};

function Asking({ preview, options, setOptions, progress }: AskingProps): ReactNode {
  const { t } = useTranslation('imports');
  const { replacements, bookedSlots } = preview;
  const lines = lacking(preview);
  if (lines.length + replacements.length === 0 && !options.scope) return null;
  const change = (changed: Options): void => setOptions({ ...options, ...changed });
  const total = (of: 'slots' | 'booked'): number => lines.reduce((sum, line) => sum + line[of], 0);
  const withinPart = lines.every(({ change }) => change !== 'notInFile');
  // Whose slots they are comes first: the answer may leave nothing else to ask.
  const settled = replacements.every(({ same }) => same !== null);
  const disabled = !!progress;
  return (
    <Card>
      <Stack gap="xl">
        <Questions
          topic="replacements"
          questions={replacements.map(({ key, from, to, slots, booked, sameSurname }) => ({
            key,
            label: `${from || t('replacements.nobody')} → ${to || t('replacements.nobody')}`,
            details: t('slots.figures', { slots, booked }),
            presumed: sameSurname,
          }))}
          answers={options}
          disabled={disabled}
          onAnswer={change}
        />
        {((settled && lines.length > 0) || options.scope) && (
          <ImportChoice
            topic="scope"
            details={t('scope.lacking', { slots: total('slots'), booked: total('booked') })}
            values={SCOPES}
            value={options.scope ?? (withinPart ? 'part' : undefined)}
            disabled={disabled}
            onChange={(scope) => change({ scope })}
          />
        )}
        {settled && bookedSlots > 0 && (
          <ImportChoice
            topic="booked"
            details={t('booked.slots', { count: bookedSlots })}
            values={['keep', 'withdraw']}
            value={options.booked}
            disabled={disabled}
            onChange={(booked) => change({ booked })}
          />
        )}
      </Stack>
    </Card>
  );
}

function Details({ lines, stayWithdrawn, past, away, ...names }: Details): ReactNode {
  const { t } = useTranslation('imports');
  const format = useFormat();
  const when = ({ date, from, to }: Pick<ScheduleLine, 'date' | 'from' | 'to'>): string =>
    `${format.date(date, 'UTC')}, ${from}–${to}`;
  return (
    <>
      {stayWithdrawn > 0 && <Caution>{t('slots.stayWithdrawn', { count: stayWithdrawn })}</Caution>}
      {past > 0 && <Caution>{t('slots.past', { number: past })}</Caution>}
      {away.map(({ name, visits, date, from }, at) => (
        <Caution key={at}>{t('slots.away', { name, visits, when: `${format.date(date, 'UTC')}, ${from}` })}</Caution>
      ))}
      {(['newLocations', 'newServices', 'extendedServices', 'newSpecialists'] as const).map((kind) => (
        <NewNames key={kind} title={t(`slots.${kind}`)} names={names[kind]} />
      ))}
      <Lines
        subject="slots"
        headings={['slots.when', 'location', 'service', 'slots.specialist', 'slots.count', 'slots.booked'].map((key) =>
          t(key),
        )}
        lines={lines}
        words={({ date, location, service, specialist, formerSpecialist, people = [] }) => [
          date.split('-').reverse().join('.'),
          location,
          service,
          specialist,
          formerSpecialist,
          ...people.map(({ name }) => name),
        ]}
        cells={({
          date,
          from,
          to,
          location,
          service,
          specialist,
          formerSpecialist,
          slots,
          booked,
          people,
          meetings,
        }) => [
          <div key="when" style={{ whiteSpace: 'nowrap' }}>
            {when({ date, from, to })}
            {meetings?.map((meeting, at) => (
              <Text key={at} size="xs">
                {t(`slots.meeting.${meeting.change}`, { when: when(meeting) })}
              </Text>
            ))}
          </div>,
          location,
          service,
          formerSpecialist === undefined ? specialist : `${formerSpecialist || '—'} → ${specialist || '—'}`,
          slots,
          people ? <Booked key="booked" people={people} /> : booked,
        ]}
      />
    </>
  );
}

function Booked({ people }: Required<Pick<ScheduleLine, 'people'>>): ReactNode {
  const { t } = useTranslation('imports');
  return (
    <Spoiler maxHeight={110} showLabel={t('showAll')} hideLabel={t('showFewer')} miw="12rem">
      {people.length}
      {people.map(({ name, from }, at) => (
        <Text key={at} size="xs">{`${from} ${name}`}</Text>
      ))}
    </Spoiler>
  );
}
