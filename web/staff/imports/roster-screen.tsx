import { Button, Card, Checkbox, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RosterImport } from '../../../src/contract/imports.ts';
import { Link } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { FileErrors } from './file-errors.tsx';
import { Download, FileStep } from './file-step.tsx';
import { Caution, Lines, NewNames, Preview, Saved } from './preview.tsx';
import { useImport } from './use-import.ts';

export default function RosterImportScreen(): ReactNode {
  const { t } = useTranslation('imports');
  const importing = useImport<RosterImport, { deactivateMissing: boolean }>('/imports/people', {
    deactivateMissing: false,
  });
  const { file, saved, error, options, progress } = importing;

  return (
    <>
      <PageHeader
        title={t('people.title')}
        description={t('people.description')}
        back={{ to: '/staff/people', label: t('people.back') }}
      >
        <Download label={t('template')} path="/imports/people/template" />
        <Download label={t('people.export')} path="/people/export" />
      </PageHeader>
      <Stack>
        <FileStep {...importing} columns={t('people.columns')} />
        <FileErrors error={error} />
        {file && !error && !saved && (
          <Card>
            <Checkbox
              label={t('people.whole')}
              description={t('people.wholeHint')}
              disabled={!!progress}
              checked={options.deactivateMissing}
              onChange={({ currentTarget }) => importing.setOptions({ deactivateMissing: currentTarget.checked })}
            />
          </Card>
        )}
        <Preview subject="people" importing={importing}>
          {(details, total) => <Details {...details} total={total} />}
        </Preview>
        {saved && (
          <Saved subject="people" counts={saved}>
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

function Details({ lines, total, ...notes }: NonNullable<RosterImport['preview']> & { total: number }): ReactNode {
  const { t } = useTranslation('imports');
  return (
    <>
      {notes.stillInactive > 0 && <Caution>{t('people.stillInactive', { number: notes.stillInactive })}</Caution>}
      {notes.keptAdmins > 0 && <Caution>{t('people.keptAdmins')}</Caution>}
      <NewNames title={t('people.newDepartments')} names={notes.newDepartments} />
      <NewNames title={t('people.newWorkplaces')} names={notes.newWorkplaces} />
      <Lines
        subject="people"
        partial={lines.length < total}
        headings={[t('people.number'), t('people.name'), t('people.whatChanges')]}
        lines={lines.map(({ change, personnelNumber, name, fields }) => ({
          change,
          cells: [personnelNumber, name, fields.map((field) => t(`people.fields.${field}`)).join(', ')],
        }))}
      />
    </>
  );
}
