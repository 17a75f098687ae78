import { Select, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useAction } from '../../ui/queries.ts';
import { useAll } from '../../ui/reads.ts';

export function MergeDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation('people');
  const departments = useAll('/departments').data ?? [];
  const form = useForm({ initialValues: { intoId: '' } });
  const merge = useAction((body: typeof form.values) => api.post('/departments/{id}/merge', { id, body }), {
    form,
    done: t('merge.done'),
    onSuccess: onClose,
  });
  const [from, into] = [id, form.values.intoId].map((wanted) => departments.find((each) => each.id === wanted));
  if (!from) return null;
  const others = departments.filter(({ path }) => !`${path} / `.startsWith(`${from.path} / `));
  return (
    <FormDialog
      title={t('merge.title', { name: from.path })}
      action={t('merge.action')}
      busy={merge.isPending}
      onSubmit={form.onSubmit((body) => merge.mutate(body))}
      onClose={onClose}
    >
      <Select
        label={t('merge.into')}
        required
        searchable
        limit={100}
        data={others.map((other) => ({ value: other.id, label: other.path }))}
        {...form.getInputProps('intoId')}
      />
      {into && <Text size="sm">{t('merge.effect', { from: from.path, into: into.path, people: from.people })}</Text>}
      <Text size="sm" c="dimmed">
        {t('merge.hint')}
      </Text>
    </FormDialog>
  );
}
