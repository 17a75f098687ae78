import { Alert, Button, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { EMAIL_FIELD } from '../../ui/email-field.ts';
import { Form } from '../../ui/form.tsx';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import { fieldErrors } from '../../ui/problems.ts';
import { refresh, useAction } from '../../ui/queries.ts';
import type { PayPage } from './purchase.tsx';

interface PayOnlineProps {
  bookingId: string;
  page: PayPage;
  online: NonNullable<PayPage['online']>;
}

export function PayOnline({ bookingId, page: { bill, lastAttempt }, online }: PayOnlineProps): ReactNode {
  const { t } = useTranslation('pay');
  const format = useFormat();
  const [email, setEmail] = useState('');
  const pay = useAction(
    () =>
      api.post('/pay/{id}/attempts', {
        id: bookingId,
        body: { email: email || undefined, language: currentLanguage() },
      }),
    { onSuccess: ({ url }) => location.assign(url), onError: () => refresh('/pay/'), refreshes: false },
  );
  const emailError = fieldErrors(pay.error).email;
  const buttons = (
    <Stack gap="sm">
      <Button type="submit" size="lg" loading={pay.isPending}>
        {t('pay', { amount: format.money(bill.dueMinor, bill.currency) })}
      </Button>
      <Text c="dimmed" size="sm" ta="center">
        {t(`through.${online.provider}`)} {online.test && <b>{t('testMode')}</b>}
      </Text>
    </Stack>
  );
  return (
    <Form busy={pay.isPending} error={!emailError && pay.error} buttons={buttons} onSubmit={() => pay.mutate()}>
      {lastAttempt === 'failed' && !pay.error && <Alert color="orange">{t('failed')}</Alert>}
      {online.receiptEmail && (
        <TextInput
          {...EMAIL_FIELD}
          autoComplete="email"
          size="md"
          label={t('receiptEmail')}
          description={online.receiptEmail === 'optional' && t('receiptOptional')}
          required={online.receiptEmail === 'required'}
          value={email}
          error={emailError}
          onChange={({ currentTarget }) => setEmail(currentTarget.value)}
        />
      )}
    </Form>
  );
}
