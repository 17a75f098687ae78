import { Alert, Button, Stack, Text } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { BillSeen } from '../../../src/contract/bookings.ts';
import { Form, type FormProps, sends } from '../form.tsx';
import { useFormat } from '../format.ts';
import { useBillNow } from './ledger-lines.tsx';
import type { Order } from './order.ts';

interface MoneyFormProps<Body, Answer> extends Pick<FormProps, 'heading' | 'hint' | 'action' | 'danger' | 'children'> {
  order: Order;
  /** What is left of the payment that the form is about. */
  refundableMinor?: number;
  sending: UseMutationResult<Answer, Error, Body>;
  /** Nothing while the form is incomplete. */
  body: NoInfer<Body> | null | false;
  onDone: () => void;
}

/**
 * A form that is sent against the bill as it was when the form opened. A change, whether it arrives live or with the
 * server's refusal, is shown and must be acknowledged first.
 */
export function MoneyForm<Body extends { billSeen?: BillSeen }, Answer>(
  props: MoneyFormProps<Body, Answer>,
): ReactNode {
  const { order, refundableMinor = 0, sending, body, onDone, children, ...form } = props;
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { paidMinor, dueMinor, owedBackMinor, currency } = order.bill!;
  const due = useBillNow(order).dueMinor;
  const sums = { paid: paidMinor, due, owedBack: owedBackMinor, refundable: refundableMinor };
  const [seen, setSeen] = useState(sums);
  const changed = (Object.keys(sums) as (keyof typeof sums)[]).filter((name) => sums[name] !== seen[name]);
  const asks = changed.length > 0 && !sending.isPending;
  const billSeen = order.partial ? undefined : { paidMinor, dueMinor, owedBackMinor };
  function goOn(): void {
    setSeen(sums);
    sending.reset();
  }
  return (
    <Form
      {...form}
      {...sends<Body>(sending, changed.length === 0 && body && { ...body, billSeen })}
      error={!asks && sending.error}
      cancel={t('back')}
      onCancel={onDone}
    >
      {children}
      {asks && (
        <Alert color="orange" title={t('changed.title')}>
          <Stack gap={4} align="flex-start">
            {changed.map((name) => (
              <Text key={name} size="sm">
                {t('changed.line', {
                  what: t(`money.${name}`),
                  was: format.money(seen[name], currency),
                  now: format.money(sums[name], currency),
                })}
              </Text>
            ))}
            <Button size="xs" variant="default" mt={4} onClick={goOn}>
              {t('changed.goOn')}
            </Button>
          </Stack>
        </Alert>
      )}
    </Form>
  );
}
