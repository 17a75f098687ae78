import { Alert, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import type { PayPage } from './purchase.tsx';

/** Money that the payer is owed, is being sent or has had back, and why if the place was lost. */
export function MoneyBack({ page: { state, bill, refundedMinor } }: { page: PayPage }): ReactNode {
  const { t } = useTranslation('pay');
  const format = useFormat();
  // While a lapsed hold can be paid, what has come for it counts towards that.
  const sums = {
    owedBack: state === 'lapsed' ? 0 : bill.owedBackMinor,
    refunding: bill.refundingMinor,
    refunded: refundedMinor,
  };
  const told = Object.entries(sums).filter(([, amount]) => amount > 0);
  if (told.length === 0) return null;
  return (
    <Alert color="blue" title={state === 'gone' && t('placeLost')}>
      {told.map(([name, amount]) => (
        <Text key={name} size="sm">
          {t(name, { amount: format.money(amount, bill.currency) })}
        </Text>
      ))}
    </Alert>
  );
}
