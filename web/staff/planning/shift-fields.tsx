import { Input, NativeSelect, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { WholeNumber } from './slot-fields.tsx';

const UNITS = { minutes: 1, hours: 60, days: 1440 };

export interface Shift {
  amount: number | string;
  unit: keyof typeof UNITS;
  way: 'later' | 'earlier';
}

export const NO_SHIFT: Shift = { amount: '', unit: 'minutes', way: 'later' };

export function shiftMinutes({ amount, unit, way }: Shift): number {
  return Number(amount) * UNITS[unit] * (way === 'later' ? 1 : -1);
}

export function ShiftFields({ value, onChange }: { value: Shift; onChange: (shift: Shift) => void }): ReactNode {
  const { t } = useTranslation('planning');
  const select = (field: 'unit' | 'way', options: string[]): ReactNode => (
    <NativeSelect
      aria-label={t(`shift.${field}`)}
      data={options.map((option) => ({ value: option, label: t(`shift.${option}`) }))}
      value={value[field]}
      onChange={({ currentTarget }) => onChange({ ...value, [field]: currentTarget.value })}
    />
  );
  return (
    <Input.Wrapper label={t('shift.by')} labelElement="div">
      <SimpleGrid spacing="xs" style={{ gridTemplateColumns: '3fr 4fr 4fr' }}>
        <WholeNumber
          aria-label={t('shift.by')}
          max={365}
          value={value.amount}
          onChange={(amount) => onChange({ ...value, amount })}
        />
        {select('unit', Object.keys(UNITS))}
        {select('way', ['later', 'earlier'])}
      </SimpleGrid>
    </Input.Wrapper>
  );
}
