import { Alert, Card, Table, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RowError } from '../../../src/contract/spreadsheets.ts';
import { problemOf } from '../../ui/api.ts';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import { ProblemAlert } from '../../ui/states.tsx';

function rowErrorsOf(error: unknown): RowError[] {
  return (problemOf(error)?.errors ?? []) as RowError[];
}

export function FileErrors({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation('imports');
  const format = useFormat();
  const errors = rowErrorsOf(error);
  if (errors.length === 0) return <ProblemAlert error={error} />;

  const count = problemOf(error)!.errorCount as number;
  const inRows = errors.some(({ row }) => row > 0);
  const wording = ({ reason, facts }: RowError): string => {
    const when = facts.when && format.dateTime(`${String(facts.when).replace(' ', 'T')}Z`, 'UTC');
    return t(`faults.${reason}`, { replace: { ...facts, when, value: facts[currentLanguage()] ?? facts.value } });
  };
  return (
    <Card>
      <Alert color="red" icon={<IconAlertTriangle aria-hidden />} title={t('errorCount', { count })}>
        {t('mendAndRetry')}
      </Alert>
      <Table.ScrollContainer minWidth={300} maxHeight={480} mt="sm">
        <Table>
          <Table.Thead>
            <Table.Tr>
              {inRows && <Table.Th w={70}>{t('row')}</Table.Th>}
              {inRows && <Table.Th>{t('column')}</Table.Th>}
              <Table.Th>{t('whatIsWrong')}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {errors.map((rowError, at) => (
              <Table.Tr key={at}>
                {inRows && <Table.Td>{rowError.row || ''}</Table.Td>}
                {inRows && <Table.Td>{rowError.column}</Table.Td>}
                <Table.Td>{wording(rowError)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {count > errors.length && (
        <Text c="dimmed" size="sm" mt="xs">
          {t('firstOnly', { shown: errors.length })}
        </Text>
      )}
    </Card>
  );
}
