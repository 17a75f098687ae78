import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** Stands beside an address that is about to be printed or sent round, while nobody else could open it. */
export function LocalAddressWarning({ url }: { url: string }): ReactNode {
  const { t } = useTranslation();
  if (!/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname)) return null;
  return (
    <Alert color="yellow" role="note" mb="md" className="no-print">
      {t('localAddress')}
    </Alert>
  );
}
