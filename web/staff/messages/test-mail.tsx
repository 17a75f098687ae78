import { Alert, Button, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { EMAIL_FIELD } from '../../ui/email-field.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { currentLanguage } from '../../ui/language.ts';
import { useMailFault } from '../../ui/mail-fault.ts';
import { useAction } from '../../ui/queries.ts';
import { useMe } from '../../ui/session.ts';

export function TestMailButton(): ReactNode {
  const { t } = useTranslation('messages');
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" onClick={() => setOpen(true)}>
        {t('test.title')}
      </Button>
      {open && <TestMailDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function TestMailDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation('messages');
  const fault = useMailFault();
  const form = useForm({ initialValues: { to: useMe()?.email ?? '' } });
  const send = useAction(() => api.post('/mail/test', { body: { ...form.values, language: currentLanguage() } }), {
    form,
    refreshes: false,
  });
  return (
    <FormDialog
      title={t('test.title')}
      action={t('send')}
      busy={send.isPending}
      onSubmit={form.onSubmit(() => send.mutate())}
      onClose={onClose}
    >
      <TextInput {...EMAIL_FIELD} label={t('test.to')} required data-autofocus {...form.getInputProps('to')} />
      {send.data && (
        <Alert color={send.data.outcome === 'sent' ? 'green' : 'red'}>
          {send.data.outcome === 'down'
            ? fault(send.data.error)
            : t(`test.${send.data.outcome}`, { error: send.data.error })}
        </Alert>
      )}
    </FormDialog>
  );
}
