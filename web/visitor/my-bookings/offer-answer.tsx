import { Button, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { useGo } from '../../ui/navigation.tsx';
import { refresh, useAction } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { ProblemAlert } from '../../ui/states.tsx';
import { ConsentBox } from '../../ui/visitor/consent-box.tsx';
import type { Booking } from '../../ui/shapes.ts';

/** Accept or decline. Consent is asked again only when its text has changed since the person joined the queue. */
export function OfferAnswer({ offer }: { offer: Booking }): ReactNode {
  const { t } = useTranslation('visitor');
  const go = useGo();
  const event = useGet('/events/{id}/page', { id: offer.eventId }).data?.event;
  const [agreedTo, setAgreedTo] = useState<string | null>(null);
  const [tried, setTried] = useState(false);
  const asks = !!event?.consentText && event.consentVersionId !== offer.consentVersionId;
  const agreed = agreedTo === event?.consentVersionId;

  const accept = useAction(
    () =>
      api.post('/bookings/{id}/accept', {
        id: offer.id,
        body: { consentVersionId: agreedTo ?? offer.consentVersionId },
      }),
    {
      // An offer of a better time answers with the booking that has moved.
      onSuccess: ({ id }) => id !== offer.id && go(`/bookings/${id}?done=moved`, { replace: true }),
      onError: () => refresh(),
    },
  );
  const decline = useAction(() => api.post('/bookings/{id}/cancel', { id: offer.id }));

  async function askToDecline(): Promise<void> {
    const question = { title: t('offer.declineTitle'), message: t('offer.declineHint'), keep: t('back') };
    if (await confirm({ ...question, action: t('offer.decline'), danger: true })) decline.mutate();
  }

  return (
    <Stack gap="sm">
      {asks && (
        <ConsentBox
          text={event.consentText!}
          agreed={agreed}
          error={tried && !agreed ? t('form.consentNeeded') : undefined}
          onChange={(ticked) => setAgreedTo(ticked ? event.consentVersionId : null)}
        />
      )}
      <ProblemAlert error={accept.error} />
      <Button size="lg" loading={accept.isPending} onClick={() => (asks && !agreed ? setTried(true) : accept.mutate())}>
        {t('offer.accept')}
      </Button>
      <Button size="md" variant="default" loading={decline.isPending} onClick={() => void askToDecline()}>
        {t('offer.decline')}
      </Button>
    </Stack>
  );
}
