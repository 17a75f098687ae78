import { ActionIcon, CopyButton, TextInput } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** The address is shown as well, since over plain HTTP a page may not write to the clipboard. */
export function PaymentLink({ url }: { url: string }): ReactNode {
  const { t } = useTranslation('bookings');
  const copyButton = (
    <CopyButton value={url}>
      {({ copied, copy }) => (
        <ActionIcon variant="subtle" aria-label={t(copied ? 'copied' : 'copy')} onClick={copy}>
          {copied ? <IconCheck size={18} aria-hidden /> : <IconCopy size={18} aria-hidden />}
        </ActionIcon>
      )}
    </CopyButton>
  );
  return (
    <TextInput
      readOnly
      variant="filled"
      label={t('money.link')}
      value={url}
      onFocus={({ currentTarget }) => currentTarget.select()}
      rightSection={isSecureContext && copyButton}
    />
  );
}
