import { NumberInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useAmountProps } from '../../ui/amounts.ts';
import { minorUnits } from '../../ui/formats.ts';

interface AmountInputProps {
  label: string;
  currency: string;
  /** In minor units, like what `onChange` gets. Null is an empty field. */
  initial: number | null;
  onChange: (amountMinor: number | null) => void;
  description?: string | false;
  error?: string | false;
}

export function AmountInput({ label, currency, initial, onChange, description, error }: AmountInputProps): ReactNode {
  const amountProps = useAmountProps(currency);
  const units = minorUnits(currency);
  const [typed, setTyped] = useState<string | number>(initial === null ? '' : initial / units);
  return (
    <NumberInput
      {...{ label, description, error }}
      required
      {...amountProps}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      rightSection={currency}
      rightSectionWidth={56}
      value={typed}
      onChange={(value) => {
        setTyped(value);
        onChange(value === '' ? null : Math.round(Number(value) * units));
      }}
    />
  );
}
