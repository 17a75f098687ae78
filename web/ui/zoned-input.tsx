import { TextInput, type TextInputProps } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from './format.ts';
import { instantAt, wallTime } from './wall-time.ts';

export { instantAt, startOfDay, wallTime } from './wall-time.ts';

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
