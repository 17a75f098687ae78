import { Alert, Box, Card, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileFault, RowError } from '../../../src/contract/spreadsheets.ts';
import { problemOf } from '../../ui/api.ts';
import { DataTable } from '../../ui/data-table.tsx';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import { ProblemAlert } from '../../ui/states.tsx';

function rowErrorsOf(error: unknown): RowError[] {
  return (problemOf(error)?.errors ?? []) as RowError[];
}

/** These are answered by saying which column or sheet is which, and not by mending the file. */
const QUESTIONS: FileFault[] = [
  'no_headings',
  'missing_column',
  'repeated_column',
  'unclear_column',
  'unclear_groups',
  'unclear_sheet',
  'unknown_column',
  'unknown_sheet',
];

export function questionsOf(error: unknown): RowError[] {
  return rowErrorsOf(error).filter(({ reason }) => QUESTIONS.includes(reason));
}

export function useFaultText(): (error: RowError) => string {
  const { t } = useTranslation(['reading', 'imports']);
  const format = useFormat();
  return ({ reason, facts }) => {
    const when = facts.when && format.dateTime(`${String(facts.when).replace(' ', 'T')}Z`, 'UTC');
    const meaning = facts.meaning && t(`meanings.${facts.meaning}`);
    const replace = { ...facts, when, meaning, value: facts[currentLanguage()] ?? facts.value };
    return t(`faults.${reason}`, { ns: ['reading', 'imports'], replace });
  };
}

export function FileErrors({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation('imports');
  const wording = useFaultText();
  const errors = rowErrorsOf(error);
  if (questionsOf(error).length > 0) return null;
  if (errors.length === 0) return <ProblemAlert error={error} />;

  const count = problemOf(error)!.errorCount as number;
  const inRows = errors.some(({ row }) => row > 0);
  return (
    <Card>
      <Alert color="red" icon={<IconAlertTriangle aria-hidden />} title={t('errorCount', { count })}>
        {t('mendAndRetry')}
      </Alert>
      <Box mt="sm">
        <DataTable<RowError>
          scroll={{ minWidth: 300, maxHeight: 480 }}
          rows={errors}
          columns={[
            inRows && { heading: t('row'), w: 70, cell: ({ sheet, row }) => [sheet, row].filter(Boolean).join(', ') },
            inRows && { heading: t('column'), cell: ({ column }) => column },
            { heading: t('whatIsWrong'), cell: wording },
          ]}
        />
      </Box>
      {count > errors.length && (
        <Text c="dimmed" size="sm" mt="xs">
          {t('firstOnly', { shown: errors.length })}
        </Text>
      )}
    </Card>
  );
}
