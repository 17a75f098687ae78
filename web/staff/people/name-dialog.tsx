import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useAction } from '../../ui/queries.ts';

interface NameDialogProps {
  title: string;
  name: string;
  onSave: (named: { name: string }) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ title, name, onSave, onClose }: NameDialogProps): ReactNode {
  const { t } = useTranslation('people');
  const form = useForm({ initialValues: { name } });
  const save = useAction(onSave, { form, done: t('saved'), onSuccess: onClose });
  return (
    <FormDialog
      title={title}
      busy={save.isPending}
      onSubmit={form.onSubmit((named) => save.mutate(named))}
      onClose={onClose}
    >
      <TextInput label={t('title')} required data-autofocus {...form.getInputProps('name')} />
    </FormDialog>
  );
}
