import type { NumberInputProps } from '@mantine/core';
import { useFormat } from './format.ts';
import { minorUnits } from './formats.ts';

/** How a field reads a sum of money. In English a comma is not a decimal point: 4,800 must not become 4.80. */
export function useAmountProps(currency: string): NumberInputProps {
  const point = useFormat().number(0.5).charAt(1);
  return {
    hideControls: true,
    allowNegative: false,
    decimalScale: Math.log10(minorUnits(currency)),
    decimalSeparator: point,
    allowedDecimalSeparators: [point, '.'],
  };
}
