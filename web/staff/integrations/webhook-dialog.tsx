import { Button, Modal, MultiSelect, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CHANGE_TYPES } from '../../../src/contract/change-types.ts';
import type { Wire } from '../../../src/contract/common.ts';
import type { Webhook } from '../../../src/contract/integrations.ts';
import { api } from '../../ui/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useAction } from '../../ui/queries.ts';
import type { BodyOf } from '../../ui/routes.ts';
import { EventSelect } from '../../ui/selectors.tsx';
import { CopyField } from '../../ui/copy-field.tsx';

type ChangeTypes = NonNullable<BodyOf<'post', '/webhooks'>['types']>;
export type Endpoint = Wire<typeof Webhook>;

export function WebhookDialog({ webhook, onClose }: { webhook?: Endpoint; onClose: () => void }): ReactNode {
  const { t } = useTranslation('integrations');
  const { url = '', types = [], eventId = null } = webhook ?? {};
  const form = useForm({ initialValues: { url, types: types as ChangeTypes, eventId } });
  const add = useAction(() => api.post('/webhooks', { body: form.values }), { form });
  const change = useAction(() => api.patch('/webhooks/{id}', { id: webhook!.id, body: form.values }), {
    form,
    done: t('saved'),
    onSuccess: onClose,
  });
  const save = webhook ? change : add;
  if (add.data) {
    return (
      <Modal opened title={t('webhooks.added')} onClose={onClose} closeOnClickOutside={false}>
        <Stack>
          <Text>{t('webhooks.secretHint')}</Text>
          <CopyField label={t('webhooks.secret')} value={add.data.secret} />
          <Button onClick={onClose}>{t('webhooks.secretSaved')}</Button>
        </Stack>
      </Modal>
    );
  }
  const choices = Object.entries(CHANGE_TYPES).map(([group, verbs]) => ({
    group: t(`webhooks.groups.${group}`),
    items: ['*', ...verbs].map((verb) => `${group}.${verb}`),
  }));
  return (
    <FormDialog
      title={t(webhook ? 'edit' : 'webhooks.add')}
      busy={save.isPending}
      onSubmit={form.onSubmit(() => save.mutate())}
      onClose={onClose}
    >
      <TextInput
        type="url"
        label={t('webhooks.url')}
        placeholder="https://"
        required
        data-autofocus
        {...form.getInputProps('url')}
      />
      <EventSelect {...form.getInputProps('eventId')} />
      <MultiSelect
        label={t('webhooks.types')}
        placeholder={form.values.types.length > 0 ? undefined : t('all')}
        searchable
        data={choices}
        {...form.getInputProps('types')}
      />
    </FormDialog>
  );
}
