import { NumberInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useFormat } from '../../ui/format.ts';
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
  const format = useFormat();
  const units = minorUnits(currency);
  // In English a comma is not a decimal point: 4,800 must not become 4.80.
  const point = format.number(0.5).charAt(1);
  const [typed, setTyped] = useState<string | number>(initial === null ? '' : initial / units);
  return (
    <NumberInput
      {...{ label, description, error }}
      required
      hideControls
      allowNegative={false}
      decimalScale={Math.log10(units)}
      decimalSeparator={point}
      allowedDecimalSeparators={[point, '.']}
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
