import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { PersonSummary } from '../../src/contract/people.ts';
import { api } from './client.ts';
import { EMAIL_FIELD } from './email-field.ts';
import { FormDialog } from './form-dialog.tsx';
import { useAction } from './queries.ts';

interface GuestDialogProps {
  eventId: string;
  onAdded: (guest: PersonSummary) => void;
  onClose: () => void;
}

export function GuestDialog({ eventId, onAdded, onClose }: GuestDialogProps): ReactNode {
  const { t } = useTranslation('people');
  const form = useForm({ initialValues: { name: '', phone: '', email: '' } });
  const add = useAction(() => api.post('/events/{id}/people', { id: eventId, body: form.getValues() }), {
    form,
    refreshes: '/people',
    onSuccess(guest) {
      onAdded(guest);
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('newGuest')}
      action={t('add')}
      busy={add.isPending}
      onSubmit={form.onSubmit(() => add.mutate())}
      onClose={onClose}
    >
      <TextInput label={t('name')} required data-autofocus {...form.getInputProps('name')} />
      <TextInput label={t('phone')} type="tel" required {...form.getInputProps('phone')} />
      <TextInput label={t('email')} {...EMAIL_FIELD} {...form.getInputProps('email')} />
    </FormDialog>
  );
}
