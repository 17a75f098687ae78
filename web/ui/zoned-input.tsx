import { TextInput, type TextInputProps } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Temporal } from 'temporal-polyfill';
import { useFormat } from './format.ts';

type ZonedInputProps = Omit<TextInputProps, 'value' | 'defaultValue' | 'onChange'> & {
  zone: string;
  /** An instant, or null while empty. */
  value?: string | null;
  onChange: (instant: string | null) => void;
};

/** A date and time on the clocks of a zone. It works with `form.getInputProps`. */
export function ZonedInput({ zone, value, onChange, error, ...input }: ZonedInputProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  // Kept so that what is being typed is not wiped while it is not yet a time.
  const [typed, setTyped] = useState('');
  const shown = (value ?? null) === instantAt(typed, zone) ? typed : value ? wallTime(value, zone) : '';
  const skipped = shown !== '' && !value && shown >= '1970';
  return (
    <TextInput
      type="datetime-local"
      min="1970-01-01T00:00"
      max="2199-12-31T23:59"
      description={format.zone(zone, value ?? undefined)}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      {...input}
      value={shown}
      error={skipped ? t('skippedTime') : error}
      onChange={({ currentTarget }) => {
        const instant = instantAt(currentTarget.value, zone);
        currentTarget.setCustomValidity(currentTarget.value && !instant ? t('skippedTime') : '');
        setTyped(currentTarget.value);
        onChange(instant);
      }}
    />
  );
}

/** `2027-04-05T09:00` on that zone's clocks. */
export function wallTime(instant: string, zone: string): string {
  return Temporal.Instant.from(instant).toZonedDateTimeISO(zone).toPlainDateTime().toString({ smallestUnit: 'minute' });
}

/** The instant of a wall time; null when it is empty, or a clock change skips it. */
export function instantAt(wall: string, zone: string): string | null {
  if (!/^\d{4}-/.test(wall)) return null;
  const zoned = Temporal.PlainDateTime.from(wall).toZonedDateTime(zone);
  return zoned.toPlainDateTime().equals(wall) ? new Date(zoned.epochMilliseconds).toISOString() : null;
}

/** When a date such as `2027-04-05` begins in a zone, or the one so many days later. */
export function startOfDay(date: string, zone: string, daysLater = 0): string {
  const zoned = Temporal.PlainDate.from(date).add({ days: daysLater }).toZonedDateTime(zone);
  return new Date(zoned.epochMilliseconds).toISOString();
}
