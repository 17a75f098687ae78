import { Button, Card, Stack } from '@mantine/core';
import { IconExternalLink } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { pageUrl } from '../../ui/address.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { CopyField } from '../../ui/copy-field.tsx';

export default function ApiScreen(): ReactNode {
  const { t } = useTranslation('integrations');
  return (
    <>
      <PageHeader title={t('api.title')} description={t('api.hint')}>
        <Button
          component="a"
          href={pageUrl('/api/docs/')}
          target="_blank"
          rightSection={<IconExternalLink size={18} aria-hidden />}
        >
          {t('api.open')}
        </Button>
      </PageHeader>
      <Card>
        <Stack>
          <CopyField label={t('api.base')} value={pageUrl('/api/v1')} />
          <CopyField label={t('api.document')} value={pageUrl('/api/v1/openapi.json')} />
          <CopyField label={t('api.feed')} value={pageUrl('/api/v1/changes')} />
        </Stack>
      </Card>
    </>
  );
}
