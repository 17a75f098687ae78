import { type ReactNode, useState } from 'react';
import { AmountField, useDecimalPoint } from '../amount-field.tsx';
import { readAmount, typeAmount } from '../amounts.ts';

interface AmountInputProps {
  label: string;
  currency: string;
  /** In minor units, like what `onChange` gets. Null is an empty field, or one that cannot be read. */
  initial: number | null;
  onChange: (amountMinor: number | null) => void;
  description?: string | false;
  error?: string | false;
}

export function AmountInput({ label, currency, initial, onChange, description, error }: AmountInputProps): ReactNode {
  const point = useDecimalPoint();
  const [typed, setTyped] = useState(typeAmount(initial, currency, point));
  return (
    <AmountField
      {...{ label, currency, description, error }}
      required
      rightSection={currency}
      rightSectionWidth={56}
      value={typed}
      onChange={(value) => {
        setTyped(value);
        const read = readAmount(value, currency, point);
        onChange(typeof read === 'number' ? read : null);
      }}
    />
  );
}
