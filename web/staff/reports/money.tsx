import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { Panel } from './panels.tsx';
import type { ShownReport } from '../../ui/use-report.ts';

export function Money({ money, testPayments }: ShownReport): ReactNode {
  const { t } = useTranslation('reports');
  const format = useFormat();
  const leftOut = testPayments > 0 && t('money.testPayments', { count: testPayments });
  if (money.length === 0) return leftOut && <Panel title={t('money.title')}>{leftOut}</Panel>;
  const line = (label: string, currency: string, rows: typeof money, fw?: number) => {
    const sum = (field: 'paidMinor' | 'refundedMinor') => rows.reduce((total, row) => total + row[field], 0);
    return (
      <Table.Tr key={label + currency} fw={fw}>
        <Table.Td>{label}</Table.Td>
        {[sum('paidMinor'), sum('refundedMinor'), sum('paidMinor') - sum('refundedMinor')].map((amount, at) => (
          <Table.Td key={at} ta="end">
            {format.money(amount, currency)}
          </Table.Td>
        ))}
      </Table.Tr>
    );
  };
  return (
    <Panel title={t('money.title')} note={[t('money.note'), leftOut].filter(Boolean).join(' ')}>
      <Table.ScrollContainer minWidth={440}>
        <Table>
          <Table.Thead>
            <Table.Tr>
              {['method', 'paid', 'refunded', 'net'].map((name, at) => (
                <Table.Th key={name} ta={at > 0 ? 'end' : 'start'}>
                  {t(`money.${name}`)}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {[...new Set(money.map(({ currency }) => currency))].flatMap((currency) => {
              const rows = money.filter((row) => row.currency === currency);
              return [
                ...rows.map((row) => line(t(`methods.${row.method}`), currency, [row])),
                line(t('money.total'), currency, rows, 700),
              ];
            })}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Panel>
  );
}
