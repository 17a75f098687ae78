import { Group, Input, NativeSelect, NumberInput, Select, type SelectProps } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Money } from '../../../src/contract/common.ts';
import { CURRENCIES } from '../../../src/contract/money.ts';
import { AmountField, useDecimalPoint } from '../../ui/amount-field.tsx';
import { readAmount, typeAmount } from '../../ui/amounts.ts';
import { useFormat } from '../../ui/format.ts';
import { secondsOf } from '../../ui/formats.ts';
import type { FieldProps } from './editor.ts';

interface Labelled {
  label: string;
  description?: string;
  /** What leaving it empty means. Without this it must be filled in. */
  empty?: string;
}

const WHOLE = { allowDecimal: false, allowNegative: false, hideControls: true };

export function LimitInput({
  value,
  onChange,
  error,
  label,
  description,
  empty,
  min = 1,
  max = 10_000,
}: FieldProps<number | null> & Labelled & { min?: number; max?: number }): ReactNode {
  return (
    <NumberInput
      {...WHOLE}
      {...{ label, description, error, min, max }}
      required={!empty}
      placeholder={empty}
      value={value ?? ''}
      onChange={(typed) => onChange(typed === '' ? null : Number(typed))}
    />
  );
}

const UNITS = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };
type Unit = keyof typeof UNITS;

/** A number and its unit, as an ISO 8601 duration. */
export function DurationInput({
  value,
  onChange,
  error,
  label,
  description,
  empty,
  unit: usual = 'hours',
}: FieldProps<string | null> & Labelled & { unit?: Unit }): ReactNode {
  const { t } = useTranslation('catalogue');
  const id = useId();
  const [chosen, setChosen] = useState<Unit>(usual);
  const seconds = value ? secondsOf(value) : null;
  const names = Object.keys(UNITS) as Unit[];
  const unit = [chosen, ...names].find((name) => (seconds ?? 0) % UNITS[name] === 0)!;
  const count = seconds === null ? '' : seconds / UNITS[unit];
  function change(typed: string | number, to: Unit): void {
    setChosen(to);
    onChange(typed === '' ? null : `PT${Number(typed) * UNITS[to]}S`);
  }
  return (
    <Input.Wrapper {...{ id, label, description, error }} required={!empty}>
      <Group gap="xs" wrap="nowrap" mt={description ? 5 : 0}>
        <NumberInput
          {...WHOLE}
          id={id}
          flex={1}
          max={99_999}
          required={!empty}
          placeholder={empty}
          error={!!error}
          value={count}
          onChange={(typed) => change(typed, unit)}
        />
        <NativeSelect
          aria-label={t('unitOf', { label })}
          data={names
            .filter((name) => name !== 'seconds' || name === unit)
            .map((name) => ({ value: name, label: t(`units.${name}`, { count: count === '' ? 5 : count }) }))}
          value={unit}
          onChange={({ currentTarget }) => change(count, currentTarget.value as Unit)}
        />
      </Group>
    </Input.Wrapper>
  );
}

export function PriceInput({
  value,
  onChange,
  error,
  usualCurrency,
}: FieldProps<Money | null> & { usualCurrency: string }): ReactNode {
  const { t } = useTranslation('catalogue');
  const [currency, setCurrency] = useState(value?.currency ?? usualCurrency);
  const point = useDecimalPoint();
  const [amount, setAmount] = useState(typeAmount(value?.amountMinor ?? null, currency, point));
  function change(typed: string, to: string): void {
    setAmount(typed);
    setCurrency(to);
    const read = readAmount(typed, to, point);
    if (typeof read !== 'string') onChange(read ? { amountMinor: read, currency: to } : null);
  }
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      <AmountField
        label={t('services.price')}
        placeholder={t('services.free')}
        flex={1}
        currency={currency}
        error={error}
        value={amount}
        onChange={(typed) => change(typed, currency)}
      />
      <NativeSelect
        label={t('services.currency')}
        data={CURRENCIES}
        value={currency}
        onChange={({ currentTarget }) => change(amount, currentTarget.value)}
      />
    </Group>
  );
}

/** Zones are found by their own name or by what people call them: "Екатеринбург" as well as "Yekaterinburg". */
export function ZoneSelect(select: SelectProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const format = useFormat();
  const [zones] = useState(() =>
    [...new Set([...(select.value ? [select.value] : []), ...Intl.supportedValuesOf('timeZone')])].map((zone) => ({
      value: zone,
      label: `${zone} (${format.zone(zone)})`,
    })),
  );
  return (
    <Select
      label={t('locations.timeZone')}
      required
      searchable
      allowDeselect={false}
      limit={50}
      nothingFoundMessage={t('nothingFound')}
      data={zones}
      onFocusCapture={({ currentTarget }) => currentTarget.select()}
      {...select}
    />
  );
}
