import { Alert, Checkbox, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mayInPart } from '../../../src/contract/access.ts';
import type { Booking } from '../../../src/contract/bookings.ts';
import type { Wire } from '../../../src/contract/common.ts';
import type { Answers } from '../../../src/contract/questions.ts';
import type { EntryDetails } from '../../../src/contract/waitlist.ts';
import { problemOf } from '../api.ts';
import { postTo } from '../client.ts';
import { EMAIL_FIELD } from '../email-field.ts';
import { FormDialog } from '../form-dialog.tsx';
import { sends } from '../form.tsx';
import { fieldErrors } from '../problems.ts';
import { useMe } from '../session.ts';
import { answersTo, QuestionField } from '../questions.tsx';
import { PersonPicker } from '../person-picker.tsx';
import type { StaffEvent } from '../staff-event.ts';
import { PaperConsent } from './paper-consent.tsx';
import { SlotPicker, type Start } from './slot-picker.tsx';
import { useSendOnce } from './sending.ts';
import type { Slot } from '../shapes.ts';

interface BookDialogProps {
  event: StaffEvent;
  purpose: 'behalf' | 'walkIn' | 'extraPlace';
  start: Start;
  /** For someone on the waitlist: who they are, and what they gave on joining. */
  entry?: Wire<typeof EntryDetails>;
  onClose: () => void;
  onBooked?: (booking: Pick<Booking, 'id' | 'status'>) => unknown;
}

/** Staff book for someone else. */
export function BookDialog({ event, purpose, start, entry, onClose, onBooked }: BookDialogProps): ReactNode {
  const { t } = useTranslation(['bookings', 'people', 'visitor']);
  const mayAddPlace = mayInPart(useMe()!, 'bookings', { teamId: event.teamId, eventId: event.id });
  const [personId, setPersonId] = useState(entry?.personId ?? null);
  const [slot, setSlot] = useState<Slot | null>(null);
  const [onPaper, setOnPaper] = useState<string | null>(null);
  const [answers, setAnswers] = useState<Answers>(entry?.answers ?? {});
  const contacts = { phone: entry?.phone ?? '', email: entry?.email ?? '', comment: entry?.comment ?? '' };
  const form = useForm({ initialValues: { ...contacts, override: purpose === 'walkIn' } });
  const sending = useSendOnce(postTo('/bookings'), {
    done: t('book.done'),
    async onSuccess(booking) {
      await onBooked?.(booking);
      onClose();
    },
  });
  const errors = fieldErrors(sending.error);
  const shut = ['not_open', 'closed'].includes(problemOf(sending.error)?.code ?? '');
  const extraPlace = slot?.free === 0;
  const { consentVersionId } = event;
  const agreedOnJoining = entry?.consentVersionId === consentVersionId;
  const complete = personId !== null && slot !== null && (agreedOnJoining || onPaper === consentVersionId);
  const given = { ...form.values, answers: answersTo(event.questions, answers), consentVersionId };

  /** What was typed before anyone was chosen is kept. What was typed for someone is theirs alone. */
  function choosePerson(id: string | null): void {
    if (personId !== null && id !== personId) {
      setOnPaper(null);
      setAnswers({});
      form.setValues(contacts);
      sending.reset();
    }
    setPersonId(id);
  }

  return (
    <FormDialog
      title={t(`book.${purpose}`)}
      size={560}
      action={t(extraPlace ? 'book.addPlace' : 'book.action')}
      cancel={t('back')}
      {...sends(sending, complete && { ...given, personId, slotId: slot.id, extraPlace })}
      onClose={onClose}
    >
      {entry ? (
        <Text fw={600}>{entry.person.name}</Text>
      ) : (
        <PersonPicker
          label={t('person')}
          required
          data-autofocus
          eventId={event.id}
          mayAddGuest={event.audience === 'guests'}
          value={personId}
          onChange={choosePerson}
        />
      )}
      <SlotPicker
        event={event}
        permission={purpose === 'walkIn' ? 'reception' : 'bookings'}
        start={start}
        walkIn={purpose === 'walkIn'}
        evenFull={mayAddPlace}
        value={slot}
        onChange={setSlot}
      />
      {extraPlace && <Alert color="orange">{t('book.full')}</Alert>}
      {event.questions.map((question) => (
        <QuestionField
          key={question.id}
          question={question}
          answer={answers[question.id]}
          error={errors[`answers.${question.id}`]}
          onChange={(answer) => setAnswers({ ...answers, [question.id]: answer })}
        />
      ))}
      {purpose === 'behalf' && (
        <>
          <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
            <TextInput
              type="tel"
              autoComplete="off"
              label={t('phone')}
              maxLength={40}
              {...form.getInputProps('phone')}
              error={errors.phone}
            />
            <TextInput
              {...EMAIL_FIELD}
              autoComplete="off"
              label={t('email')}
              {...form.getInputProps('email')}
              error={errors.email}
            />
          </SimpleGrid>
          <Textarea label={t('comment')} autosize maxLength={2000} {...form.getInputProps('comment')} />
        </>
      )}
      {!agreedOnJoining && <PaperConsent event={event} agreedTo={onPaper} onChange={setOnPaper} />}
      {purpose !== 'walkIn' && (shut || form.values.override) && (
        <Checkbox label={t('book.override')} {...form.getInputProps('override', { type: 'checkbox' })} />
      )}
    </FormDialog>
  );
}
