import { Button, Card, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconKey, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { ApiToken } from '../../../src/contract/roles.ts';
import { api } from '../../ui/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { browserZone, useFormat } from '../../ui/format.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAction } from '../../ui/queries.ts';
import { useAll, useGet } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { CodeDisplay } from '../../ui/code-display.tsx';
import { BLANK_GRANT, checkGrant, GrantFields } from './grant-fields.tsx';
import { GrantsTable } from './grants-table.tsx';
import { HandedOutChoice } from './handed-out-list.tsx';
import { TrashButton } from '../../ui/row-action.tsx';

type Token = Wire<typeof ApiToken>;

export default function TokensScreen(): ReactNode {
  const { t } = useTranslation('roles');
  const format = useFormat();
  const tokens = useAll('/tokens');
  const [making, setMaking] = useState(false);
  const [revoking, setRevoking] = useState<Token>();
  return (
    <>
      <PageHeader title={t('tokens')} description={t('tokensHint')}>
        <Button leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setMaking(true)}>
          {t('newToken')}
        </Button>
      </PageHeader>
      <Card>
        <Loaded query={tokens} empty={<Empty icon={IconKey} title={t('noTokens')} hint={t('noTokensHint')} />}>
          {(items) => (
            <GrantsTable
              items={items}
              holders={t('token')}
              holder={({ name, createdAt, issuerName }) => (
                <>
                  <b>{name}</b>
                  <Text size="sm" c="dimmed">
                    {format.date(createdAt, browserZone)} · {issuerName ?? 'ADMIN_TOKEN'}
                  </Text>
                </>
              )}
              action={(token) => (
                <TrashButton name={token.name} action={t('revoke')} onClick={() => setRevoking(token)} />
              )}
            />
          )}
        </Loaded>
      </Card>
      {making && <TokenDialog onClose={() => setMaking(false)} />}
      {revoking && <RevokeDialog token={revoking} onClose={() => setRevoking(undefined)} />}
    </>
  );
}

function RevokeDialog({ token: { id, name }, onClose }: { token: Token; onClose: () => void }): ReactNode {
  const { t } = useTranslation('roles');
  const [keep, setKeep] = useState<string[]>([]);
  const handedOut = useGet('/tokens/{id}/handed-out', { id }, { gcTime: 0 });
  const revoke = useAction(() => api.post('/tokens/{id}/revoke', { id, body: { keep } }), { onSuccess: onClose });
  return (
    <FormDialog
      title={name}
      action={t('revoke')}
      busy={revoke.isPending}
      disabled={!handedOut.data}
      onSubmit={() => revoke.mutate()}
      onClose={onClose}
    >
      <Text>{t('revokeTokenHint')}</Text>
      <Loaded query={handedOut}>
        {(all) => <HandedOutChoice of={all} source="token" keep={keep} onChange={setKeep} />}
      </Loaded>
    </FormDialog>
  );
}

function TokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation('roles');
  const form = useForm({ initialValues: { ...BLANK_GRANT, name: '' }, validate: checkGrant });
  const make = useAction(({ level, ...wanted }: typeof form.values) => api.post('/tokens', { body: wanted }), { form });
  if (make.data) {
    return (
      <Modal opened title={make.data.name} onClose={onClose} closeOnClickOutside={false}>
        <Stack>
          <Text>{t('tokenShownOnce')}</Text>
          <CodeDisplay code={make.data.token} size="sm" />
          <Text size="sm" c="dimmed">
            {t('tokenUse')}
          </Text>
          <Button onClick={onClose}>{t('tokenSaved')}</Button>
        </Stack>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={t('newToken')}
      action={t('makeToken')}
      busy={make.isPending}
      onSubmit={form.onSubmit((values) => make.mutate(values))}
      onClose={onClose}
    >
      <TextInput
        label={t('tokenName')}
        placeholder={t('tokenNameHint')}
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <GrantFields form={form} />
    </FormDialog>
  );
}
