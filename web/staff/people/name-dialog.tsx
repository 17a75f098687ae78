import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/api.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useAction } from '../../ui/queries.ts';

interface NameDialogProps {
  title: string;
  /** The list that the thing is in, such as `/teams`. */
  path: string;
  /** Without an id it is added to the list; with one, renamed. */
  thing: { id?: string; name: string };
  onClose: () => void;
}

export function NameDialog({ title, path, thing, onClose }: NameDialogProps): ReactNode {
  const { t } = useTranslation('people');
  const form = useForm({ initialValues: { name: thing.name } });
  const save = useAction(
    (named: object) => (thing.id ? api.patch(`${path}/${thing.id}`, named) : api.post(path, named)),
    { form, done: t('saved'), onSuccess: onClose },
  );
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
