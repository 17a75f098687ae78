import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import type { ReactNode, Ref } from 'react';
import { useTranslation } from 'react-i18next';

export const TYPING_PAUSE_MS = 250;

interface SearchFieldProps extends Omit<TextInputProps, 'onChange'> {
  ref?: Ref<HTMLInputElement>;
  /** At each key, for a list that is already in the browser: filter it with `matches`. */
  onChange?: (typed: string) => void;
  /** After a pause in the typing, and trimmed, for asking the server. */
  onSearch?: (words: string) => void;
}

export function SearchField({ onChange, onSearch, ...input }: SearchFieldProps): ReactNode {
  const { t } = useTranslation();
  const search = useDebouncedCallback((typed: string) => onSearch?.(typed.trim()), TYPING_PAUSE_MS);
  return (
    <TextInput
      type="search"
      maxLength={100}
      leftSection={<IconSearch size={18} aria-hidden />}
      {...(!input.label && { 'aria-label': t('search'), placeholder: t('search') })}
      {...input}
      onChange={({ currentTarget: { value } }) => {
        onChange?.(value);
        search(value);
      }}
    />
  );
}
