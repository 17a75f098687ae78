import { Alert, Radio, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useGet } from '../../ui/reads.ts';
import type { FieldProps } from './editor.ts';

export function AudienceChoice(field: FieldProps<string>): ReactNode {
  const { t } = useTranslation('catalogue');
  const hasMail = useGet('/sign-in').data?.email;
  return (
    <>
      <RadioChoice name="audience" options={['members', 'verified', 'guests']} {...field} />
      {field.value === 'verified' && hasMail === false && (
        <Alert color="yellow">{t('audience.verifiedNeedsMail')}</Alert>
      )}
    </>
  );
}

/** Radio buttons, each with a line that explains it. Their wording is under `name`. */
export function RadioChoice({
  name,
  options,
  value,
  onChange,
}: FieldProps<string> & { name: string; options: string[] }): ReactNode {
  const { t } = useTranslation('catalogue');
  return (
    <Radio.Group label={t(`${name}.title`)} {...{ value, onChange }}>
      <Stack gap="sm" mt="xs">
        {options.map((option) => (
          <Radio key={option} value={option} label={t(`${name}.${option}`)} description={t(`${name}.${option}Hint`)} />
        ))}
      </Stack>
    </Radio.Group>
  );
}
