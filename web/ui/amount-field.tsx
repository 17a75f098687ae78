import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { readAmount } from './amounts.ts';
import { useFormat } from './format.ts';

interface AmountFieldProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  currency: string;
  /** As typed, so that "12," is not tidied into "12" under the person's fingers. */
  value: string;
  onChange: (typed: string) => void;
}

export function useDecimalPoint(): string {
  return useFormat().number(0.5).charAt(1);
}

/** A field for a sum of money. It says how it read any marks, and keeps its form from being sent if it cannot. */
export function AmountField({ currency, value, onChange, description, error, ...input }: AmountFieldProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const point = useDecimalPoint();
  const read = readAmount(value, currency, point);
  const fault = typeof read === 'string' && t(`amountFaults.${read}`, { point, currency });
  const reading =
    typeof read === 'number' && /\D\d{3}/.test(value) && t('amountReadAs', { amount: format.money(read, currency) });
  return (
    <TextInput
      {...input}
      ref={(field) => field?.setCustomValidity(fault || '')}
      inputMode="decimal"
      autoComplete="off"
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      description={
        (reading || description) && (
          <>
            {reading} {description}
          </>
        )
      }
      error={fault || error}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
