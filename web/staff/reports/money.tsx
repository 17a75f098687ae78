import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { useFormat } from '../../ui/format.ts';
import { Panel } from './panels.tsx';
import type { ShownReport } from '../../ui/use-report.ts';

export function Money({ money, testPayments }: ShownReport): ReactNode {
  const { t } = useTranslation('reports');
  const format = useFormat();
  const leftOut = testPayments > 0 && t('money.testPayments', { count: testPayments });
  if (money.length === 0) return leftOut && <Panel title={t('money.title')}>{leftOut}</Panel>;
  const line = (label: string, currency: string, rows: typeof money, total?: boolean) => {
    const sum = (field: 'paidMinor' | 'refundedMinor') => rows.reduce((soFar, row) => soFar + row[field], 0);
    const [paid, refunded] = [sum('paidMinor'), sum('refundedMinor')];
    return { label, currency, total, paid, refunded, net: paid - refunded };
  };
  const lines = [...new Set(money.map(({ currency }) => currency))].flatMap((currency) => {
    const rows = money.filter((row) => row.currency === currency);
    return [
      ...rows.map((row) => line(t(`methods.${row.method}`), currency, [row])),
      line(t('money.total'), currency, rows, true),
    ];
  });
  const shown = (text: string, total?: boolean) => (total ? <b>{text}</b> : text);
  return (
    <Panel title={t('money.title')} note={[t('money.note'), leftOut].filter(Boolean).join(' ')}>
      <DataTable
        scroll={{ minWidth: 440 }}
        rows={lines}
        columns={[
          { heading: t('money.method'), cell: ({ label, total }) => shown(label, total) },
          ...(['paid', 'refunded', 'net'] as const).map((sum): Column<(typeof lines)[number]> => ({
            heading: t(`money.${sum}`),
            ta: 'end',
            cell: (row) => shown(format.money(row[sum], row.currency), row.total),
          })),
        ]}
      />
    </Panel>
  );
}
