import { Checkbox, Divider, NativeSelect, SimpleGrid, Switch, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Provider } from '../../../src/contract/payments.ts';
import type { Settings, Values } from './settings-values.ts';

const VAT_CODES = ['1', '2', '7', '8', '3', '4', '11', '9', '10', '5', '6', '12'];
const TAX_SYSTEMS = ['1', '2', '3', '4', '5', '6'];

interface ProviderFieldsProps {
  form: UseFormReturnType<Values>;
  provider: Provider;
  saved: Settings['account'];
  noticeUrl: string;
}

export function ProviderFields({ form, provider, saved, noticeUrl }: ProviderFieldsProps): ReactNode {
  const { t } = useTranslation('payments');
  const isYooKassa = provider === 'yookassa';
  const keepsKey = saved !== null && (!isYooKassa || saved.shopId === form.values.account.shopId.trim());
  const secret = { type: 'password', autoComplete: 'new-password' };
  return (
    <>
      {isYooKassa && (
        <TextInput
          label={t('shopId')}
          required
          inputMode="numeric"
          autoComplete="off"
          {...form.getInputProps('account.shopId')}
        />
      )}
      <TextInput
        {...secret}
        label={t('secretKey')}
        description={t(`secretKeyHints.${provider}`)}
        placeholder={keepsKey ? t('kept') : undefined}
        required={!keepsKey}
        {...form.getInputProps('account.secretKey')}
      />
      <TextInput
        readOnly
        variant="filled"
        label={t('noticeUrl')}
        description={t(`noticeHints.${provider}`)}
        value={noticeUrl}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {isYooKassa ? (
        <ReceiptFields form={form} />
      ) : (
        <TextInput
          {...secret}
          label={t('webhookSecret')}
          description={t('webhookSecretHint')}
          placeholder={saved?.hasWebhookSecret ? t('kept') : undefined}
          {...form.getInputProps('account.webhookSecret')}
        />
      )}
    </>
  );
}

function ReceiptFields({ form }: Pick<ProviderFieldsProps, 'form'>): ReactNode {
  const { t } = useTranslation('payments');
  const options = (words: string, values: string[]): { value: string; label: string }[] =>
    values.map((value) => ({ value, label: t(`${words}.${value}`) }));
  return (
    <>
      <Divider />
      <Switch label={t('sendsReceipts')} {...form.getInputProps('sendsReceipts', { type: 'checkbox' })} />
      {form.values.sendsReceipts && (
        <>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <NativeSelect
              label={t('vat')}
              required
              data={[{ value: '', label: t('choose') }, ...options('vatCodes', VAT_CODES)]}
              {...form.getInputProps('vatCode')}
            />
            <NativeSelect
              label={t('taxSystem')}
              data={[{ value: '', label: t('notSent') }, ...options('taxSystems', TAX_SYSTEMS)]}
              {...form.getInputProps('taxSystemCode')}
            />
            <NativeSelect
              label={t('paymentMode')}
              data={options('paymentModes', ['full_prepayment', 'full_payment'])}
              {...form.getInputProps('paymentMode')}
            />
          </SimpleGrid>
          <Checkbox
            label={t('emailOnly')}
            description={t('emailOnlyHint')}
            {...form.getInputProps('emailOnly', { type: 'checkbox' })}
          />
        </>
      )}
    </>
  );
}
